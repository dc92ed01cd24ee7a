//! The adapters that are present, and the choice among them.

use queens::{Result, invalid};
use wgpu::{Adapter, AdapterInfo, DeviceType};

const BEST_FIRST: [DeviceType; 5] = [
    DeviceType::DiscreteGpu,
    DeviceType::IntegratedGpu,
    DeviceType::VirtualGpu,
    DeviceType::Other,
    DeviceType::Cpu,
];

/// The best comes first.
pub fn all() -> Vec<Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    adapters
        .sort_by_key(|it| BEST_FIRST.iter().position(|&kind| kind == it.get_info().device_type));
    adapters
}

pub fn name(info: &AdapterInfo) -> String {
    format!("{} ({}, {} {})", info.name, info.backend, info.driver, info.driver_info)
}

/// The best adapter, or the one that a user has named.
pub fn choose(wanted: Option<&str>) -> Result<Adapter> {
    let mut adapters = all();
    if adapters.is_empty() {
        let cure = "install a Vulkan, Metal or Direct3D 12 driver, or use";
        invalid!("no graphics adapter was found; {cure}"; Kernel = "auto");
    }
    let names = Vec::from_iter(adapters.iter().map(|adapter| name(&adapter.get_info())));
    let place = wanted.map_or(Ok(0), |wanted| place_of(wanted, &names))?;
    Ok(adapters.swap_remove(place))
}

/// By its number, or by a part of its name that no other has.
fn place_of(wanted: &str, names: &[String]) -> Result<usize> {
    if let Some(number) = wanted.parse().ok().filter(|&number| number < names.len()) {
        return Ok(number);
    }
    // A short number is meant as one, though some driver's version may contain it.
    let is_name = wanted.len() > 2 || wanted.parse::<u8>().is_err();
    let fits =
        |&place: &usize| is_name && names[place].to_lowercase().contains(&wanted.to_lowercase());
    let how_many = match Vec::from_iter((0..names.len()).filter(fits))[..] {
        [only] => return Ok(only),
        [] => "no adapter",
        _ => "more than one adapter",
    };
    let numbered = names.iter().enumerate().map(|(number, name)| format!("{number} for {name}"));
    let choices = Vec::from_iter(numbered).join(", ");
    invalid!("{wanted:?} names {how_many}; give {choices}")
}

#[test]
fn an_adapter_is_chosen_by_number_or_by_a_name_that_only_it_has() {
    let names = ["RTX 4090 (vulkan, 570.3)", "RTX 3060 (vulkan)", "llvmpipe"].map(String::from);
    let place = |wanted| place_of(wanted, &names).map_err(|error| error.to_string());
    assert_eq!([place("1"), place("4090"), place("LLVM")], [Ok(1), Ok(0), Ok(2)]);
    assert!(place("rtx").unwrap_err().contains("more than one adapter; give 0 for RTX 4090"));
    assert!(place("5").unwrap_err().contains("no adapter"));
}
