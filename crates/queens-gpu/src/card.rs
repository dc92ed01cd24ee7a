//! The device, its pipelines, and what has gone wrong with it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use queens::{Error, Result};
use wgpu::{Buffer, BufferUsages, ComputePipeline, DeviceType};

#[derive(Debug)]
pub struct OpenCard {
    pub info: wgpu::AdapterInfo,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: wgpu::Limits,
    pipelines: Mutex<HashMap<String, ComputePipeline>>,
    /// The first error that the device reported. No result after it is used.
    fault: Arc<OnceLock<String>>,
}

pub fn failure(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    let cure = "any ledger is intact, so run the same command again, or use ‹kernel auto›";
    Error::Io(std::io::Error::other(format!("the graphics card failed: {cause}; {cure}")))
}

impl OpenCard {
    pub fn open() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let ranking = [
            DeviceType::DiscreteGpu,
            DeviceType::IntegratedGpu,
            DeviceType::VirtualGpu,
            DeviceType::Other,
            DeviceType::Cpu,
        ];
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
        let rank = |adapter: &wgpu::Adapter| {
            ranking.iter().position(|&kind| kind == adapter.get_info().device_type)
        };
        let Some(adapter) = adapters.into_iter().min_by_key(rank) else {
            let cure = "install a Vulkan, Metal or Direct3D 12 driver, or use ‹kernel auto›";
            return Err(Error::Invalid(format!("no graphics adapter was found; {cure}")));
        };
        let limits = adapter.limits();
        let wanted =
            wgpu::DeviceDescriptor { required_limits: limits.clone(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(failure)?;
        let fault = Arc::new(OnceLock::new());
        let on_error = fault.clone();
        let on_loss = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            drop(on_error.set(error.to_string()))
        }));
        device.set_device_lost_callback(move |reason, why| {
            drop(on_loss.set(format!("the device was lost ({reason:?}) {why}")))
        });
        Ok(Self {
            info: adapter.get_info(),
            device,
            queue,
            limits,
            pipelines: Mutex::default(),
            fault,
        })
    }

    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(failure(fault)))
    }

    /// Compiles a shader with some constants before it, once.
    pub fn pipeline(&self, constants: String, shader: &str) -> ComputePipeline {
        let mut pipelines = self.pipelines.lock().expect("compiling does not panic");
        let compile = |constants: &String| {
            let source = wgpu::ShaderSource::Wgsl(format!("{constants}\n{shader}").into());
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self
                    .device
                    .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        };
        pipelines.entry(constants).or_insert_with_key(compile).clone()
    }

    /// A buffer of zeros.
    pub fn buffer(&self, words: usize, usage: BufferUsages) -> Result<Buffer> {
        let size = 4 * words as u64;
        let most = self.limits.max_storage_buffer_binding_size.min(self.limits.max_buffer_size);
        if size > most {
            return Err(failure(format!(
                "it allows buffers of {most} bytes, and this count needs {size}"
            )));
        }
        let usage = usage | BufferUsages::COPY_DST;
        Ok(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        }))
    }

    pub fn upload(&self, words: &[u32]) -> Result<Buffer> {
        let buffer = self.buffer(words.len(), BufferUsages::STORAGE)?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(words));
        self.check().map(|()| buffer)
    }
}
