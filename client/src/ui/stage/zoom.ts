/** In pixels from the middle of the stage. */
export interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

/** Where the picture's middle is, and how many times its fitted size it is shown. */
export interface View extends Point {
  scale: number;
}

export const MIDDLE: Point = { x: 0, y: 0 };
export const FITTED: View = { ...MIDDLE, scale: 1 };

const MAX_SCALE = 8;

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Scales by `factor`, and carries the spot that was under `from` to `to`. */
export function moveView(view: View, factor: number, from: Point, to: Point): View {
  const scale = clamp(view.scale * factor, 1, MAX_SCALE);
  const growth = scale / view.scale;
  return { scale, x: to.x + (view.x - from.x) * growth, y: to.y + (view.y - from.y) * growth };
}

/** Keeps the picture from being dragged off the stage. */
export function confine({ scale, x, y }: View, ratio: number, stage: Size): View {
  const width = scale * Math.min(stage.width, stage.height * ratio);
  const shown = { width, height: width / ratio };
  const slack = (side: keyof Size): number => Math.max(0, shown[side] - stage[side]) / 2;
  return {
    scale,
    x: clamp(x, -slack('width'), slack('width')),
    y: clamp(y, -slack('height'), slack('height')),
  };
}
