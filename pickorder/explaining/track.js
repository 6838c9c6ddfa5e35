// The page's data, and the steps of one view.

const data = JSON.parse(byId("data").textContent);
const wrongPick = data.against?.item ?? null; // 0 is an ID like any other

/* global frameInRun -- only of a problem that has such a run */

// Most steps have a frame. An opening run of picks may have only a summary, which is step 0:
// the slider passes over that run, and view.js supplies frameInRun(step) for whoever enters it.
class Track {
  constructor({ frames, shared, run, length }) {
    Object.assign(this, { shared, run, length });
    this.frames = new Map(frames.map((frame) => [frame.step, frame]));
    const through = frames[0].through ?? 0;
    this.stops = frames.map((frame) => frame.step).filter((step) => step === 0 || step > through);
    const picking = frames.filter((frame) => frame.step > run.length && frame.pick !== null);
    this.picks = run.concat(picking.map((frame) => frame.pick));
    this.steps = run.map((_, at) => at + 1).concat(picking.map((frame) => frame.step));
  }

  has(step) {
    return this.frames.has(step) || this.run[step - 1] !== undefined;
  }

  frame(step) {
    return this.frames.get(step) ?? frameInRun(step);
  }

  // The step that picks an item, if there is one.
  stepOf(item) {
    return this.steps[this.picks.indexOf(item)];
  }

  // The slider's place for a step.
  stopAt(step) {
    return Math.max(0, this.stops.findLastIndex((stop) => stop <= step));
  }

  // The step after this one or, if `by` is -1, before it. At either end, the step itself.
  beside(step, by) {
    const at = this.stopAt(step);
    if (this.stops[at] === step) return this.stops[at + by] ?? step;
    return this.has(step + by) ? step + by : this.stops[at + Math.max(by, 0)];
  }
}

const rules = new Track(data.rules);
const method = data.method && new Track(data.method);
