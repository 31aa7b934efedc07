//! Where two JSON documents differ. The order of members does not count, nor does `30` against `30.0`.

use serde_json::Value;

/// More would bury the rest of the comparison.
const MAX_CHANGES: usize = 50;

/// A path, and the value on each side.
type Change = (String, [Option<String>; 2]);

/// None if either cannot be parsed.
pub fn changes(left: &str, right: &str) -> Option<Vec<Change>> {
    let (left, right): (Value, Value) = (serde_json::from_str(left).ok()?, serde_json::from_str(right).ok()?);
    let mut found = Vec::new();
    walk(&mut "$".to_owned(), [Some(&left), Some(&right)], &mut found);
    Some(found)
}

pub fn same_json(left: &str, right: &str) -> bool {
    changes(left, right).map_or(left == right, |found| found.is_empty())
}

fn walk(path: &mut String, values: [Option<&Value>; 2], found: &mut Vec<Change>) {
    if found.len() == MAX_CHANGES {
        return;
    }
    let mut within = |step: String, values| {
        let length = path.len();
        path.push_str(&step);
        walk(path, values, found);
        path.truncate(length);
    };
    match values {
        [Some(Value::Object(left)), Some(Value::Object(right))] => {
            let names = left.keys().chain(right.keys().filter(|name| !left.contains_key(*name)));
            names.for_each(|name| within(format!(".{name}"), [left.get(name), right.get(name)]));
        }
        [Some(Value::Array(left)), Some(Value::Array(right))] => {
            (0..left.len().max(right.len()))
                .for_each(|index| within(format!("[{index}]"), [left.get(index), right.get(index)]));
        }
        [Some(Value::Number(left)), Some(Value::Number(right))]
            if (left.is_f64() || right.is_f64()) && left.as_f64() == right.as_f64() => {}
        [left, right] if left == right => {}
        _ => found.push((path.clone(), values.map(|value| value.map(Value::to_string)))),
    }
}
