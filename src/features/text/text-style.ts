/** A computed style, in the terms of a canvas. */
export interface TextStyle {
  /** For a 2D context. */
  state: Partial<CanvasRenderingContext2D>;
  /** For the canvas's own style, from which some browsers take what a context cannot be told. */
  fontStyles: Partial<CSSStyleDeclaration>;
  strokeFirst: boolean;
  shadows: [color: string, x: number, y: number, blur: number][];
}

export function readTextStyle(style: CSSStyleDeclaration): TextStyle {
  const { fontFeatureSettings, fontVariationSettings, fontVariant } = style;
  const weight = /wght" ([\d.]+)/.exec(fontVariationSettings)?.[1] ?? style.fontWeight;
  const caps = fontVariant.includes('small-caps') ? 'small-caps' : '';
  // A canvas remembers fonts by name, so the last family tells apart those that differ only in these styles.
  const family = `${style.fontFamily}, '${fontFeatureSettings + fontVariationSettings + fontVariant}'`;
  const lineWidth = parseFloat(style.webkitTextStrokeWidth);
  return {
    state: {
      font: style.font || `${style.fontStyle} ${caps} ${weight} ${style.fontSize} ${family}`,
      fontKerning: style.fontKerning as CanvasFontKerning,
      letterSpacing: `${parseFloat(style.letterSpacing) || 0}px`,
      direction: style.direction as CanvasDirection,
      textAlign: 'left',
      fillStyle: style.webkitTextFillColor,
      strokeStyle: lineWidth ? style.webkitTextStrokeColor : '#0000',
      lineWidth,
    },
    fontStyles: { fontFeatureSettings, fontVariationSettings, fontVariant },
    strokeFirst: style.paintOrder.startsWith('stroke'),
    shadows: [...style.textShadow.matchAll(/(\w+\(.*?\)) (\S+)px (\S+)px (\S+)px/g)].map(
      ([, color, x, y, blur]) => [color, +x, +y, +blur],
    ),
  };
}
