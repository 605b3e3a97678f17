import { type Colord, colord, extend } from 'colord';
import a11y from 'colord/plugins/a11y';

extend([a11y]);

/** WCAG AA asks 4.5. The rest is for a button that is hovered. */
const CONTRAST = 4.7;
const STEP = 0.01;
const LABELS = { dark: '#1a151f', light: '#ffffff' };

/** The nearest shade of the same hue that can be read against all of these, which are alike. */
function readableAgainst(colour: Colord, others: string[]): string {
  const step = others.every((other) => colord(other).luminance() > 0.5) ? -STEP : STEP;
  for (let change = 0; ; change += step) {
    const shade = colour.lighten(change).toHex();
    const isReadable = others.every((other) => colord(shade).contrast(other) >= CONTRAST);
    if (isReadable || Math.abs(change) >= 1) return shade;
  }
}

/** Buttons keep her colour as nearly as their label allows, and links as the surfaces allow. */
export function accentVariables(accent: string, surfaces: string[]): Record<string, string> {
  const colour = colord(accent);
  const label =
    colour.contrast(LABELS.dark) > colour.contrast(LABELS.light) ? LABELS.dark : LABELS.light;
  return {
    '--accent': readableAgainst(colour, [label]),
    '--on-accent': label,
    '--accent-text': readableAgainst(colour, surfaces),
  };
}
