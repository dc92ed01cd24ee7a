//! The device, its pipelines, and what has gone wrong with it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use queens::{Error, Result};
use wgpu::{Buffer, BufferUsages, ComputePipeline};

const BUFFERS_IN_JOIN: u32 = 5;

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
    let cure = "any ledger is intact, so run the same command again, or count on the CPU";
    Error::Io(std::io::Error::other(format!("the graphics card failed: {cause}; {cure}")))
}

impl OpenCard {
    /// Counts will keep within these limits, which the adapter must support.
    pub fn open(adapter: &wgpu::Adapter, limits: wgpu::Limits) -> Result<Self> {
        if limits.max_storage_buffers_per_shader_stage < BUFFERS_IN_JOIN {
            return Err(failure(format!("it cannot give a shader {BUFFERS_IN_JOIN} buffers")));
        }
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
        let info = adapter.get_info();
        Ok(Self { info, device, queue, limits, pipelines: Mutex::default(), fault })
    }

    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(failure(fault)))
    }

    /// Waits until the card has done what it was sent.
    pub fn wait(&self, submission: wgpu::SubmissionIndex) -> Result<()> {
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        // wgpu has no error for a device that is lost meanwhile. It panics.
        let waited = catch_unwind(AssertUnwindSafe(|| self.device.poll(wait)));
        self.check()?;
        let waited = waited.map_err(|_| failure("it stopped answering"))?;
        waited.map(drop).map_err(failure)
    }

    /// The size of a workgroup: a power of two, up to `most`.
    pub fn threads(&self, most: usize) -> usize {
        let limits = &self.limits;
        let allowed =
            limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x);
        most.min(1 << allowed.max(1).ilog2())
    }

    /// In bytes.
    pub fn largest_buffer(&self) -> u64 {
        self.limits.max_storage_buffer_binding_size.min(self.limits.max_buffer_size)
    }

    /// Compiles a shader with some constants before it, once.
    pub fn pipeline(&self, constants: String, shader: &str) -> ComputePipeline {
        let mut pipelines = self.pipelines.lock().expect("compiling does not panic");
        let compile = |constants: &String| {
            let source = wgpu::ShaderSource::Wgsl(format!("{constants}\n{shader}").into());
            let module = wgpu::ShaderModuleDescriptor { label: None, source };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self.device.create_shader_module(module),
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
        let most = self.largest_buffer();
        if size > most {
            return Err(failure(format!(
                "it allows buffers of {most} bytes, and this count needs {size}"
            )));
        }
        let usage = usage | BufferUsages::COPY_DST;
        let wanted = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        Ok(self.device.create_buffer(&wanted))
    }

    pub fn upload(&self, words: &[u32]) -> Result<Buffer> {
        let buffer = self.buffer(words.len(), BufferUsages::STORAGE)?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(words));
        self.check().map(|()| buffer)
    }
}

impl Drop for OpenCard {
    fn drop(&mut self) {
        // A driver that has lost its device may still be at work on it, and crash if it is freed.
        if self.fault.get().is_some() {
            std::mem::forget((self.device.clone(), self.queue.clone()));
        }
    }
}
