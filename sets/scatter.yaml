# Lesson 4: a deep scatter. Near portals shift more than far ones when the camera moves, so move the mouse.
# A layer appears 1 / (1 + depth) times its size, and its x and y shrink by the same factor.
version: 1

master: {background: "#060612"}
camera: {parallax: 0.5}

playlists:
  views: {items: [pictures/landscapes], hold: 14s, fade: 4s}
  stuff: {items: [pictures/textures, pictures/nebulae], order: shuffle, hold: 9s, fade: 3s}

layers:
  # &view names these values, and <<: *view below reuses them.
  - &view {name: left, playlist: views, x: -0.85, y: -0.22, scale: 0.48, rotation: 3, wobble: 0.45, fog_color: "#060612"}
  - {<<: *view, name: right, item: 2, depth: 0.6, x: 1.35, y: 0.5, scale: 0.72, rotation: -4, time_offset: 7}
  - {<<: *view, name: low, item: 3, depth: 1.2, x: 1.3, y: -1.25, scale: 0.7, rotation: 2, time_offset: 13}
  - {<<: *view, name: high, item: 4, depth: 1.8, x: -2.2, y: 1.7, scale: 0.85, rotation: -3, time_offset: 21}

  # Two trails of orbs. Each copy is a step further in x and y, and a step further away.
  - &orbs
    name: embers
    playlist: stuff
    shape: circle
    aspect: 1
    depth: 2
    x: -4.3
    y: -2.3
    scale: 0.6
    wobble: 0.45
    fog_color: "#ff6a2a"
    fog_density: 0.7
    copies: 6
    depth_ratio: 1.22
    x_step: 0.85
    y_step: -0.75
    item_step: 1
  - {<<: *orbs, name: wisps, item: 4, x: 4.6, y: 2.3, x_step: -1.2, y_step: 0.6, fog_color: "#30c8ff", time_offset: 30}

  - {name: sky, image: pictures/nebulae/orchid.jpg, depth: 20, scale: 24, size: 1.5, fog_density: 0, opacity: 0.35}

modulators:
  # Two slow wanders of the camera show the depth without a hand on the mouse.
  sway: {shape: noise, to: /camera/x, depth: 0.3, period: 5s}
  bob: {shape: noise, to: /camera/y, depth: 0.15, period: 7s}
  # `spread` makes each copy lag the one before, so a ripple runs along the orbs on every bar.
  ripple: {shape: envelope, to: [/layer/embers/scale, /layer/wisps/scale], depth: 0.15, period: 1 bar, attack: 150ms, release: 1s, spread: 0.125}
