//! Runs a [`Program`] on an adapter through wgpu, in dispatches that are each over quickly.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use wgpu::BufferUsages as Usage;

use super::program::{Program, WORKGROUP};
use crate::{
    error::{Fallible, Fault, message},
    options::{BACKEND, SAVE},
};

/// Dispatches grow or shrink towards this, far below the two seconds at which Windows resets a GPU.
const DISPATCH_TIME: Duration = Duration::from_millis(40);
/// The first dispatch does about this many operations.
const FIRST_WORK: usize = 1 << 28;
/// Mesa's software driver silently leaves every loop once an invocation has done 65,535 iterations
/// (`LP_MAX_TGSI_LOOP_ITERATIONS`). The shader reports it if this margin ever proves too small.
const MOST_ITERATIONS: usize = 48_000;
const STATUS_BYTES: u64 = 8;

#[derive(Debug)]
pub(super) struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
    /// The first error that wgpu reported, which it would otherwise panic on.
    fault: Arc<OnceLock<String>>,
}

#[derive(Debug)]
pub(super) struct Pipeline {
    pub program: Program,
    compiled: wgpu::ComputePipeline,
    /// The rounds, times the units, that fit a dispatch.
    work: usize,
}

impl Device {
    pub fn open(was_asked_for: bool) -> Fallible<Self> {
        let missing = |why: String| {
            Fault::backend(message![
                "no GPU can be used ({why}); install its driver, or drop ",
                BACKEND,
                " gpu"
            ])
        };
        let adapter = super::adapter::choose(was_asked_for).map_err(missing)?;
        let info = adapter.get_info();
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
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

    /// The most units that the adapter's limits on buffers and workgroups allow.
    pub fn most_units(&self, program: &Program) -> usize {
        let limits = self.device.limits();
        let bytes = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size).min(1 << 28);
        (bytes as usize / 4 / program.word_count())
            .min(limits.max_compute_workgroups_per_dimension as usize * WORKGROUP)
    }

    fn failure(&self, cause: impl ToString) -> Fault {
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

    /// wgpu panics, and does not report an error, if the device is lost while it is waited for.
    pub(super) fn catching<T>(&self, call: impl FnOnce() -> T) -> Fallible<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).map_err(|panic| {
            self.failure(
                panic.downcast_ref::<String>().map_or("its driver gave up", String::as_str),
            )
        })
    }

    fn check(&self) -> Fallible<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(self.failure(fault)))
    }

    pub fn compile(&self, program: Program) -> Fallible<Pipeline> {
        let source = wgpu::ShaderSource::Wgsl(program.source().into());
        let compiled = self.catching(|| {
            let module = self
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        })?;
        self.check().map(|()| Pipeline {
            work: FIRST_WORK / program.operations_a_round,
            program,
            compiled,
        })
    }

    fn buffer(&self, size: u64, usage: Usage) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: usage | Usage::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Submits `encoder`, and waits for as much of `source` as `staging` holds.
    fn read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        staging: &wgpu::Buffer,
    ) -> Fallible<Vec<u32>> {
        encoder.copy_buffer_to_buffer(source, 0, staging, 0, staging.size());
        self.catching(|| self.queue.submit([encoder.finish()]))?;
        self.check()?;
        staging.map_async(wgpu::MapMode::Read, .., |_| {});
        self.catching(|| self.device.poll(wgpu::PollType::wait_indefinitely()))?
            .map_err(|cause| self.failure(cause))?;
        self.check()?;
        let words = bytemuck::pod_collect_to_vec(
            &staging.get_mapped_range(..).map_err(|cause| self.failure(cause))?,
        );
        staging.unmap();
        Ok(words)
    }

    /// Plays `units` units to their end from the words `start`, and returns their result words.
    /// `None` if it is stopped first.
    pub fn run(
        &self,
        pipeline: &mut Pipeline,
        start: &[u32],
        units: usize,
        is_stopped: &dyn Fn() -> bool,
    ) -> Fallible<Option<Vec<u32>>> {
        let program = &pipeline.program;
        let bytes = |words: usize| (4 * words * units) as u64;
        let state = self.buffer(bytes(program.word_count()), Usage::STORAGE | Usage::COPY_SRC);
        let status = self.buffer(STATUS_BYTES, Usage::STORAGE | Usage::COPY_SRC);
        let settings = self.buffer(16, Usage::UNIFORM);
        let status_copy = self.buffer(STATUS_BYTES, Usage::MAP_READ);
        self.queue.write_buffer(&state, 0, bytemuck::cast_slice(start));
        let entries = [(0, &state), (1, &status), (2, &settings)].map(|(binding, buffer)| {
            wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() }
        });
        let layout = pipeline.compiled.get_bind_group_layout(0);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });

        // Late dispatches, with most units finished, are quick and say nothing of the next batch's.
        let mut work = pipeline.work;
        let mut is_first = true;
        while !is_stopped() {
            let rounds = (work / units).min(MOST_ITERATIONS / program.iterations_a_round).max(1);
            self.queue.write_buffer(
                &settings,
                0,
                bytemuck::cast_slice(&[units as u32, rounds as u32]),
            );
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let started = Instant::now();
            encoder.clear_buffer(&status, 0, None);
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline.compiled);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(units.div_ceil(WORKGROUP) as u32, 1, 1);
            drop(pass);
            let status = self.read(encoder, &status, &status_copy)?;
            if status[1] != 0 {
                return Err(self.failure("its driver cut a loop short"));
            } else if status[0] == 0 {
                let results = self.buffer(bytes(program.result_count()), Usage::MAP_READ);
                return self
                    .read(self.device.create_command_encoder(&Default::default()), &state, &results)
                    .map(Some);
            }
            work = ((rounds * units) as f64
                * DISPATCH_TIME.div_duration_f64(started.elapsed()).min(4.0))
                as usize;
            if std::mem::take(&mut is_first) {
                pipeline.work = work;
            }
        }
        Ok(None)
    }

    #[cfg(test)]
    pub fn lose(&self) {
        self.device.destroy();
    }
}
