//! The library's messages, in the page's terms.

use queens::Setting;

/// The control that a message offers as a cure. Only the reader's settings have one.
pub fn on_the_page(setting: Setting, value: Option<&str>) -> String {
    let field = match setting {
        Setting::Size => "Board size",
        Setting::Base => "Counted from",
        Setting::Form => "Form",
        Setting::Count => return "the total in Browse".to_owned(),
        _ => return format!("the `queens` command's --{}", setting.name()),
    };
    match value {
        Some(value) => format!("“{field}: {value}”"),
        None => format!("“{field}”"),
    }
}
