# Lesson 6: light. The same three rings, with one more kind of light in each scene. Press V to step on, Shift+V to go back.
version: 1

master: {background: "#04020a", haze_color: "#04020a"}
camera: {fly: 0.25, fly_unit: beats, focus: 2}

playlists:
  walls: {items: [pictures/nebulae, pictures/textures]}

layers:
  - name: rings
    playlist: walls
    shape: circle
    invert: true
    wrap: true
    copies: 4
    depth_ratio: 1.55
    item_step: 1
    aspect: 1.6
    scale: 2
    pad: 1.2                # Glow and shadow end here, so it must leave room for them.
    size: 0.62
    wobble: 0.3
    inner_fade: -0.01       # Light needs a hard edge to stand on, and no fog.
    outer_fade: 0.01
    fog_density: 0
    clean_edge: true
    glow_width: 0.006
    glow_auto: 1            # The colour comes from each ring's picture. At 0 it is `glow_color`.
    shadow_width: 0.25

  - {name: step, text: "1  No light", shape: none, overlay: true, scale: 0.08, y: -0.85}

scenes:
  plain:
    values: &plain {/layer/step/text: "1  No light", /layer/rings/brightness: 1, /layer/rings/shadow: 0, /layer/rings/glow: 0,
                    /master/haze: 0, /camera/blur: 0, /master/bloom: 0, /master/rays: 0}
  # Each ring darkens what lies behind its edge. That alone parts one from the next.
  shadow:
    values: &shadow {<<: *plain, /layer/step/text: "2  Shadow", /layer/rings/shadow: 0.8}
  # The edge burns. The picture is dimmed, so that there is something for it to light.
  glow:
    values: &glow {<<: *shadow, /layer/step/text: "3  Glow", /layer/rings/glow: 1.1, /layer/rings/brightness: 0.45}
  # Far rings sink into the haze, and only the distance `focus` is sharp.
  depth:
    values: &depth {<<: *glow, /layer/step/text: "4  Haze and focus", /master/haze: 0.15, /camera/blur: 0.4}
  # These two read the whole frame, so they cost the most.
  bloom:
    values: {<<: *depth, /layer/step/text: "5  Bloom and rays", /master/bloom: 0.45, /master/rays: 0.35}
