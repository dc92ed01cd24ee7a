//! The library's messages, in the command's terms.

use queens::Setting;

/// The option that a message offers as a cure.
pub fn as_option(setting: Setting, value: Option<&str>) -> String {
    let name = match setting {
        Setting::Audit => return "`queens run audit`".to_owned(),
        Setting::Count => return "`queens count N`".to_owned(),
        Setting::Form => "from",
        _ => setting.name(),
    };
    match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    }
}
