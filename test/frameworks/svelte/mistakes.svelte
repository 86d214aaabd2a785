<script lang="ts">/* Each element is a type error. */</script>
<gl-triangle colour="red"></gl-triangle>
<gl-scene paused={[1]}></gl-scene>
<gl-scene ongl-error={(event) => event.detail.mesage}></gl-scene>
<gl-scene fit="nope"></gl-scene>
<gl-triangle blend="screen"></gl-triangle>
<gl-texture wrap-s="wrap"></gl-texture>
