//! The invented figures that the demo reports on.

pub struct Region {
    pub name: &'static str,
    keywords: &'static [&'static str],
    /// Millions of dollars in each of [`QUARTERS`].
    pub revenue: [u32; 4],
    /// A PNG of `revenue`, to be redrawn if that changes.
    pub chart: &'static [u8],
    /// Each market's growth in percent, best first.
    pub markets: [(&'static str, u32); 4],
}

pub const QUARTERS: [&str; 4] = ["Q4", "Q1", "Q2", "Q3"];

pub static REGIONS: [Region; 3] = [
    Region {
        name: "Asia-Pacific",
        keywords: &["asia", "apac", "pacific"],
        revenue: [42, 57, 71, 84],
        chart: include_bytes!("charts/asia-pacific.png"),
        markets: [("Taiwan", 27), ("Japan", 21), ("Korea", 14), ("Australia", 9)],
    },
    Region {
        name: "Europe",
        keywords: &["europe", "emea"],
        revenue: [66, 61, 73, 80],
        chart: include_bytes!("charts/europe.png"),
        markets: [("Poland", 16), ("Spain", 12), ("Germany", 7), ("France", 5)],
    },
    Region {
        name: "Americas",
        keywords: &["america"],
        revenue: [70, 78, 83, 95],
        chart: include_bytes!("charts/americas.png"),
        markets: [("Brazil", 22), ("Mexico", 17), ("Canada", 11), ("United States", 8)],
    },
];

impl Region {
    pub fn named_in(text: &str) -> Option<&'static Self> {
        let text = text.to_lowercase();
        REGIONS.iter().find(|region| region.keywords.iter().any(|keyword| text.contains(keyword)))
    }

    /// In percent, on the quarter before.
    pub fn growth(&self) -> u32 {
        let [.., before, latest] = self.revenue;
        (f64::from(latest - before) * 100.0 / f64::from(before)).round() as u32
    }
}

pub fn csv() -> String {
    let rows = REGIONS.iter().flat_map(|region| {
        QUARTERS.iter().zip(region.revenue).map(|(quarter, revenue)| format!("{},{quarter},{revenue}\n", region.name))
    });
    std::iter::once("region,quarter,revenue_millions\n".to_owned()).chain(rows).collect()
}
