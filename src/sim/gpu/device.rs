//! An open adapter: wgpu's calls, with its errors and panics turned into faults.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
    time::Instant,
};

use wgpu::BufferUsages as Usage;

use super::adapter;
use crate::{
    error::{Fallible, Fault, message},
    options::{BACKEND, SAVE},
};

#[derive(Debug)]
pub(super) struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
    /// The first error that wgpu reported, which it would otherwise panic on.
    fault: Arc<OnceLock<String>>,
}

/// Queued work, which ends by copying a buffer to where the host can read it.
pub(super) struct Reading {
    pub queued_at: Instant,
    submission: Option<wgpu::SubmissionIndex>,
    copy: wgpu::Buffer,
}

impl Device {
    /// Opens the chosen adapter, with those of the `wanted_features` that it has.
    pub fn open(was_asked_for: bool, wanted_features: wgpu::Features) -> Fallible<Self> {
        let missing = |why: String| {
            Fault::backend(message![
                "no GPU can be used ({why}); install its driver, or drop ",
                BACKEND,
                " gpu"
            ])
        };
        let adapter = adapter::choose(was_asked_for).map_err(missing)?;
        let info = adapter.get_info();
        let wanted = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted_features,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|cause| missing(cause.to_string()))?;
        let fault = Arc::<OnceLock<String>>::default();
        let on_error = fault.clone();
        let on_loss = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = on_error.set(error.to_string())
        }));
        device.set_device_lost_callback(move |reason, message| {
            _ = on_loss.set(format!("the device was lost: {reason:?} {message}"))
        });
        Ok(Self { device, queue, info, fault })
    }

    pub fn name(&self) -> &str {
        &self.info.name
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn has_64_bit_integers(&self) -> bool {
        self.device.features().contains(wgpu::Features::SHADER_INT64)
    }

    pub fn limits(&self) -> wgpu::Limits {
        self.device.limits()
    }

    /// The fault for a device that has failed. An error that wgpu reported earlier is the real
    /// cause, and so replaces `cause`.
    pub fn failure(&self, cause: impl ToString) -> Fault {
        let cause = self.fault.get().cloned().unwrap_or_else(|| cause.to_string());
        Fault::backend(message![
            "the GPU ",
            self.name(),
            " failed (",
            cause.trim(),
            "); what ",
            SAVE,
            " kept can be resumed on any back end"
        ])
    }

    /// Turns a panic in `call` into a fault. wgpu panics, and does not report an error, if the
    /// device is lost while it is waited for.
    pub fn catching<T>(&self, call: impl FnOnce() -> T) -> Fallible<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).map_err(|panic| {
            self.failure(
                panic.downcast_ref::<String>().map_or("its driver gave up", String::as_str),
            )
        })
    }

    /// Fails if wgpu has reported an error.
    fn check(&self) -> Fallible<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(self.failure(fault)))
    }

    pub fn compile(&self, module: wgpu::naga::Module) -> Fallible<wgpu::ComputePipeline> {
        let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
        let pipeline = self.catching(|| {
            let module = self
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    // What a shader reads there without having written it goes to unused lanes.
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        })?;
        self.check().map(|()| pipeline)
    }

    /// A buffer of zeros.
    pub fn buffer(&self, bytes: usize, usage: Usage) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | Usage::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn buffer_of(&self, words: &[u32], usage: Usage) -> wgpu::Buffer {
        let buffer = self.buffer(size_of_val(words), usage);
        self.write(&buffer, words);
        buffer
    }

    /// Takes effect before the next work that is submitted.
    pub fn write(&self, buffer: &wgpu::Buffer, words: &[u32]) {
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(words));
    }

    /// Binds the buffers in order, from binding 0.
    pub fn bind(
        &self,
        pipeline: &wgpu::ComputePipeline,
        buffers: &[&wgpu::Buffer],
    ) -> wgpu::BindGroup {
        let entries = buffers.iter().zip(0..).map(|(buffer, binding)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &Vec::from_iter(entries),
        })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Queues the encoder's work, and after it a `copy` of `source`.
    pub fn submit_and_read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        copy: &wgpu::Buffer,
    ) -> Fallible<Reading> {
        encoder.copy_buffer_to_buffer(source, 0, copy, 0, copy.size());
        let submission = self.catching(|| self.queue.submit([encoder.finish()]))?;
        self.check()?;
        copy.map_async(wgpu::MapMode::Read, .., |_| {});
        Ok(Reading { queued_at: Instant::now(), submission, copy: copy.clone() })
    }

    /// The words that were copied. Work that was queued later runs on meanwhile.
    pub fn wait_for(&self, reading: &Reading) -> Fallible<Vec<u32>> {
        let submission_index = reading.submission.clone();
        self.catching(|| {
            self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None })
        })?
        .map_err(|cause| self.failure(cause))?;
        self.check()?;
        let words = bytemuck::pod_collect_to_vec(
            &reading.copy.get_mapped_range(..).map_err(|cause| self.failure(cause))?,
        );
        reading.copy.unmap();
        Ok(words)
    }

    #[cfg(test)]
    pub fn lose(&self) {
        self.device.destroy();
    }
}
