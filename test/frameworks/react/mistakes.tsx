// Each element is a type error.
export const unknownAttribute = <gl-triangle colour="red" />;
export const wrongType = <gl-scene paused={[1]} />;
export const wrongDetail = <gl-scene ongl-error={(event) => event.detail.mesage} />;
export const wrongFit = <gl-scene fit="nope" />;
export const wrongBlend = <gl-triangle blend="screen" />;
export const wrongWrap = <gl-texture wrap-s="wrap" />;
