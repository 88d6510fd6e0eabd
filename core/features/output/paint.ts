export type Brush = (text: string) => string;

/** How a text report is coloured. A terminal's colours have this shape. */
export type Paint = Readonly<
  Record<'bold' | 'dim' | 'underline' | 'red' | 'green' | 'yellow' | 'cyan', Brush>
>;

const asIs: Brush = (text) => text;

export const NO_PAINT: Paint = {
  bold: asIs,
  dim: asIs,
  underline: asIs,
  red: asIs,
  green: asIs,
  yellow: asIs,
  cyan: asIs,
};
