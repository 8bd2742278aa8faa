//! A game's shader, compiled for the device, and the batches that it plays.

use wgpu::{BufferUsages as Usage, naga};

use super::{
    device::{Device, Reading},
    records::{self, FLAG_WORDS, Results},
    shader::{Layout, Shader, WORKGROUP},
};
use crate::{
    error::Fallible,
    game::Game,
    sim::{Job, UnitRange},
};

/// No buffer is larger than this, whatever the adapter allows.
const MOST_BUFFER_BYTES: u64 = 1 << 28;

pub(super) struct Kernel<'a> {
    device: &'a Device,
    game: &'a Game,
    pub layout: Layout,
    pipeline: wgpu::ComputePipeline,
    races: wgpu::Buffer,
    /// The size of the shader's `Saved`.
    saved_bytes: usize,
}

/// The memory of one batch on the device, as `wgsl/main.wgsl` binds it.
pub(super) struct BatchMemory {
    pub units: usize,
    pub invocations: usize,
    dispatch: wgpu::Buffer,
    results: wgpu::Buffer,
    /// Where the host reads the results.
    results_copy: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

impl<'a> Kernel<'a> {
    pub fn compile(device: &'a Device, job: &Job<'a>) -> Fallible<Self> {
        let Shader { source, layout } = Shader::of(job.game, device.has_64_bit_integers());
        let text = source.text();
        let module = naga::front::wgsl::parse_str(&text)
            .map_err(|cause| device.failure(cause.emit_to_string(&text)))?;
        let is_saved = |ty: &&naga::Type| ty.name.as_deref() == Some("Saved");
        let saved = module.types.iter().map(|(_, ty)| ty).find(is_saved);
        let saved_bytes = saved.expect("main.wgsl defines it").inner.size(module.to_ctx()) as usize;
        Ok(Self {
            device,
            game: job.game,
            layout,
            pipeline: device.compile(module)?,
            races: device.buffer_of(&records::races(job.game, job.seed), Usage::STORAGE),
            saved_bytes,
        })
    }

    /// The most invocations that the limits on buffers and workgroups allow.
    pub fn room(&self) -> usize {
        let limits = self.device.limits();
        let bytes = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        (bytes.min(MOST_BUFFER_BYTES) as usize / self.saved_bytes.max(self.layout.scratch_bytes))
            .min(limits.max_compute_workgroups_per_dimension as usize * WORKGROUP)
    }

    pub fn allocate(&self, ranges: &[UnitRange]) -> BatchMemory {
        let device = self.device;
        let units: usize = ranges.iter().map(|range| range.units as usize).sum();
        let invocations = units * self.layout.slices;
        let results_bytes = 4 * Results::word_count(self.game, ranges.len());
        let dispatch = device.buffer(16, Usage::UNIFORM);
        let ranges = device.buffer_of(&records::ranges(ranges), Usage::STORAGE);
        let saved = device.buffer(invocations * self.saved_bytes, Usage::STORAGE);
        let results = device.buffer(results_bytes, Usage::STORAGE | Usage::COPY_SRC);
        // A buffer that is bound cannot be empty.
        let scratch_bytes = (invocations * self.layout.scratch_bytes).max(8);
        let scratch = device.buffer(scratch_bytes, Usage::STORAGE);
        let bound = [&dispatch, &ranges, &self.races, &saved, &results, &scratch];
        let bindings = device.bind(&self.pipeline, &bound);
        let results_copy = device.buffer(results_bytes, Usage::MAP_READ);
        BatchMemory { units, invocations, dispatch, results, results_copy, bindings }
    }

    /// Queues `turns` more of the batch, and the reading of its results.
    pub fn dispatch(
        &self,
        memory: &BatchMemory,
        turns: usize,
        is_first: bool,
    ) -> Fallible<Reading> {
        let fields = [memory.units, memory.invocations, turns, is_first.into()];
        self.device.write(&memory.dispatch, &fields.map(|field| field as u32));
        let mut encoder = self.device.encoder();
        encoder.clear_buffer(&memory.results, 0, Some(4 * FLAG_WORDS as u64));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &memory.bindings, &[]);
        pass.dispatch_workgroups(memory.invocations.div_ceil(WORKGROUP) as u32, 1, 1);
        drop(pass);
        self.device.submit_and_read(encoder, &memory.results, &memory.results_copy)
    }
}
