//! Chooses among the machine's graphics adapters.

use wgpu::DeviceType;

const NAME_VARIABLE: &str = "WGPU_ADAPTER_NAME";
const NONE_FOUND: &str = "there is no Vulkan, Metal or DirectX 12 adapter. \
                          In a container with an NVIDIA card, \
                          NVIDIA_DRIVER_CAPABILITIES must include `graphics`";

/// The adapter that the user named, or else the most powerful; or why there is none to use.
pub(super) fn choose(was_asked_for: bool) -> Result<wgpu::Adapter, String> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let found: Vec<_> = adapters
        .iter()
        .map(wgpu::Adapter::get_info)
        .map(|info| (info.name, info.device_type))
        .collect();
    let named = std::env::var(NAME_VARIABLE).ok().filter(|name| !name.is_empty());
    pick(&found, named.as_deref(), was_asked_for).map(|at| adapters.swap_remove(at))
}

/// Which of the adapters that were `found`, by name and kind, [`choose`] takes. Unless the GPU
/// `was_asked_for`, software is refused, and so is an integrated adapter that was not `named`.
fn pick(
    found: &[(String, DeviceType)],
    named: Option<&str>,
    was_asked_for: bool,
) -> Result<usize, String> {
    let weakness = |kind: DeviceType| match kind {
        DeviceType::DiscreteGpu => 0,
        DeviceType::VirtualGpu | DeviceType::Other => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Cpu => 3,
    };
    let is_named = |at: &usize| {
        named.is_none_or(|name| found[*at].0.to_lowercase().contains(&name.to_lowercase()))
    };
    let Some(at) = (0..found.len()).filter(is_named).min_by_key(|&at| weakness(found[at].1)) else {
        let names: Vec<&str> = found.iter().map(|(name, _)| name.as_str()).collect();
        return Err(if found.is_empty() {
            NONE_FOUND.into()
        } else {
            format!("{NAME_VARIABLE} matches none of {}", names.join(", "))
        });
    };
    match &found[at] {
        (name, DeviceType::Cpu) if !was_asked_for => Err(format!("{name} is software")),
        (name, DeviceType::IntegratedGpu) if !was_asked_for && named.is_none() => {
            Err(format!("{name} is integrated"))
        }
        _ => Ok(at),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_card_of_its_own_is_taken_unasked() {
        let found = [
            ("llvmpipe", DeviceType::Cpu),
            ("Intel Iris", DeviceType::IntegratedGpu),
            ("RTX", DeviceType::DiscreteGpu),
        ]
        .map(|(name, kind)| (name.to_string(), kind));
        assert_eq!(pick(&found, None, false), Ok(2));
        assert_eq!(pick(&found, Some("IRIS"), false), Ok(1));
        assert_eq!(pick(&found, Some("llvm"), true), Ok(0));
        assert_eq!(pick(&found[..2], None, true), Ok(1));
        assert!(
            pick(&found[..2], None, false).is_err() && pick(&found, Some("llvm"), false).is_err()
        );
        assert!(
            pick(&found, Some("Radeon"), true).unwrap_err().contains("none of llvmpipe, Intel")
        );
        assert!(pick(&[], None, true).unwrap_err().contains("NVIDIA_DRIVER_CAPABILITIES"));
    }
}
