//! Holds two values against each other, field by field.

use heft3d_math::lanes::Real;
use serde_json::Value;

/// A list of up to this many numbers, such as a vector or a quaternion, is one field.
const SHORT: usize = 4;
/// The most characters shown of a value.
const SHOWN: usize = 160;

/// Reports the path, the two values and the size of each difference.
pub fn walk(path: &str, values: [Option<&Value>; 2], report: &mut impl FnMut(&str, [String; 2], f64)) {
    match values {
        [Some(Value::Object(a)), Some(Value::Object(b))] => {
            for key in a.keys().chain(b.keys().filter(|key| !a.contains_key(*key))) {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                walk(&path, [a.get(key), b.get(key)], report);
            }
        }
        [Some(Value::Array(a)), Some(Value::Array(b))]
            if a.len() == b.len() && (a.len() > SHORT || !a.iter().all(Value::is_number)) =>
        {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                walk(&format!("{path}[{index}]"), [Some(a), Some(b)], report);
            }
        }
        _ => {
            // The two zeros are equal as values, but not as text.
            let texts = values.map(|value| value.map_or("absent".into(), Value::to_string));
            if texts[0] != texts[1] {
                let size = values[0].zip(values[1]).and_then(|(a, b)| gap(a, b)).unwrap_or(f64::INFINITY);
                report(path, texts.map(shortened), size);
            }
        }
    }
}

/// Whole numbers are ids, counts and masks, which are not a matter of degree.
fn gap(a: &Value, b: &Value) -> Option<f64> {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() => Some((a.as_f64()? - b.as_f64()?).abs()),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).try_fold(0.0, |widest: f64, (a, b)| Some(widest.greater(gap(a, b)?)))
        }
        _ => None,
    }
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(SHOWN) {
        text.replace_range(end.., "…");
    }
    text
}
