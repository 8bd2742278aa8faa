//! Runs a [`Program`] on an adapter through wgpu, in dispatches that are each over quickly.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use wgpu::BufferUsages as Usage;

use super::{
    adapter,
    program::{Program, WORKGROUP},
};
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
/// The next dispatch does at most this many times the work of the one before.
const MOST_GROWTH: f64 = 4.0;
/// The sizes of the shader's `status` and `dispatch`.
const STATUS_BYTES: u64 = 8;
const SETTINGS_BYTES: u64 = 16;

#[derive(Debug)]
pub(super) struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
    /// The first error that wgpu reported, which it would otherwise panic on.
    fault: Arc<OnceLock<String>>,
}

/// A program, compiled for the device.
#[derive(Debug)]
pub(super) struct Pipeline {
    pub program: Program,
    compiled: wgpu::ComputePipeline,
    /// The rounds, times the units, that fit a dispatch.
    work: usize,
}

/// The memory of one batch on the device, as `common.wgsl` binds it.
struct BatchBuffers {
    state: wgpu::Buffer,
    status: wgpu::Buffer,
    settings: wgpu::Buffer,
    /// Where the host reads the status.
    status_copy: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

/// The bytes of `words` 32-bit words for each of `units`.
fn bytes_of(words: usize, units: usize) -> u64 {
    (4 * words * units) as u64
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
        let adapter = adapter::choose(was_asked_for).map_err(missing)?;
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

    /// The fault for a device that has failed. An error that wgpu reported earlier is the real
    /// cause, and so replaces `cause`.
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

    /// Turns a panic in `call` into a fault. wgpu panics, and does not report an error, if the
    /// device is lost while it is waited for.
    pub(super) fn catching<T>(&self, call: impl FnOnce() -> T) -> Fallible<T> {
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
        self.check()?;
        let work = FIRST_WORK / program.operations_per_round;
        Ok(Pipeline { program, compiled, work })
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

    /// Sets up the memory for `units` units, whose state begins with the words `start`.
    fn batch_buffers(&self, pipeline: &Pipeline, start: &[u32], units: usize) -> BatchBuffers {
        let state_bytes = bytes_of(pipeline.program.word_count(), units);
        let state = self.buffer(state_bytes, Usage::STORAGE | Usage::COPY_SRC);
        let status = self.buffer(STATUS_BYTES, Usage::STORAGE | Usage::COPY_SRC);
        let settings = self.buffer(SETTINGS_BYTES, Usage::UNIFORM);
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
        BatchBuffers { state, status, settings, status_copy, bindings }
    }

    /// Plays up to `rounds` rounds of each unit. Returns how long that took, or `None` if every
    /// unit has now finished.
    fn dispatch(
        &self,
        pipeline: &Pipeline,
        buffers: &BatchBuffers,
        units: usize,
        rounds: usize,
    ) -> Fallible<Option<Duration>> {
        let settings = [units as u32, rounds as u32];
        self.queue.write_buffer(&buffers.settings, 0, bytemuck::cast_slice(&settings));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let started = Instant::now();
        encoder.clear_buffer(&buffers.status, 0, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline.compiled);
        pass.set_bind_group(0, &buffers.bindings, &[]);
        pass.dispatch_workgroups(units.div_ceil(WORKGROUP) as u32, 1, 1);
        drop(pass);
        let status = self.read(encoder, &buffers.status, &buffers.status_copy)?;
        let is_unfinished = status[0] != 0;
        let was_cut_short = status[1] != 0;
        if was_cut_short {
            return Err(self.failure("its driver cut a loop short"));
        }
        Ok(is_unfinished.then(|| started.elapsed()))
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
        let buffers = self.batch_buffers(pipeline, start, units);
        let most_rounds = MOST_ITERATIONS / pipeline.program.iterations_per_round;
        let mut work = pipeline.work;
        let mut is_first = true;
        while !is_stopped() {
            let rounds = (work / units).min(most_rounds).max(1);
            let Some(took) = self.dispatch(pipeline, &buffers, units, rounds)? else {
                let bytes = bytes_of(pipeline.program.result_count(), units);
                let results = self.buffer(bytes, Usage::MAP_READ);
                let encoder = self.device.create_command_encoder(&Default::default());
                return self.read(encoder, &buffers.state, &results).map(Some);
            };
            let growth = DISPATCH_TIME.div_duration_f64(took).min(MOST_GROWTH);
            work = ((rounds * units) as f64 * growth) as usize;
            // Only the first dispatch is a guide to the next batch's. Late ones, with most units
            // finished, are quick.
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
