//! Hands a recording's spans to a tracing backend.

use std::time::Duration;

use lens_protocol::encode::WireRequest;
use lens_protocol::frame::{Purpose, RequestContext};
use lens_protocol::problem::Problem;
use percent_encoding::percent_decode_str;

use crate::address::Address;
use crate::credentials::Credentials;
use crate::jobs::Job;
use crate::session::Session;

const TIME_LIMIT: Duration = Duration::from_secs(30);

impl Session {
    pub fn otlp(&self) -> Vec<u8> {
        lens_recording::interchange::otlp(&self.view(None, |moment| moment.spans()))
    }

    /// Posts to an OTLP/HTTP collector, with the headers of `OTEL_EXPORTER_OTLP_HEADERS`.
    pub async fn send_otlp(&self, collector: &str) -> Result<(), Problem> {
        let (mut url, typed) = Address::parse_url(collector)?;
        if url.path() == "/" {
            url.set_path("/v1/traces");
        }
        let listed = std::env::var("OTEL_EXPORTER_OTLP_HEADERS").unwrap_or_default();
        let header = |pair: &str| percent_decode_str(&pair.replacen('=', ":", 1)).decode_utf8_lossy().into_owned();
        let headers: Vec<_> = listed.split(',').filter(|pair| !pair.trim().is_empty()).map(header).collect();
        let mut credentials = Credentials::new(Vec::new(), &headers, Default::default())?;
        credentials.include(typed);
        let headers = vec![("content-type".into(), "application/json".into())];
        let (job, context) = (
            Job::start(&Self::scratch()?, Some(TIME_LIMIT)),
            RequestContext { purpose: Some(Purpose::Download), ..Default::default() },
        );
        let mut exchange = job.exchange(WireRequest { method: "POST", url, headers, body: self.otlp() }, context);
        credentials.apply(&job, &mut exchange, None).await?;
        let problem = job.session.exchange(exchange).await?.outcome.problem;
        problem.map_or(Ok(()), |problem| {
            Err(Problem { title: "The collector did not take the spans".into(), ..problem }.remedy(
                "Give its OTLP/HTTP address, usually on port 4318. Credentials go in OTEL_EXPORTER_OTLP_HEADERS.",
            ))
        })
    }
}
