# A starter set: one large portal, two smaller ones behind it, and a dim backdrop, all from one folder.
# Save this file while it plays, and the show follows. `portalvj list parameters` explains every key.
version: 1

master: {background: "#07070f"}
camera: {parallax: 0.25}

playlists:
  # Items are files, folders or globs. Add `order: shuffle` to mix them.
  photos: {items: [pictures/landscapes], hold: 9s, fade: 2.5s}

layers:
  - name: front
    playlist: photos
    aspect: 1.5           # Pictures are cropped to this shape, never stretched.
    scale: 0.78
    size: 0.86
    radius: 0.35
    wobble: 0.4           # How torn the edge is.
    fog_color: "#07070f"

  - name: left
    playlist: photos
    item: 2               # One picture ahead of the front.
    shape: circle
    aspect: 1
    depth: 1              # Farther away, so smaller and slower to shift.
    x: -2.6
    y: 0.95
    scale: 0.85
    wobble: 0.45
    fog_color: "#ff8a4a"
    fog_density: 0.6
    time_offset: 11

  - name: right
    playlist: photos
    item: 3
    shape: circle
    aspect: 1
    depth: 1.4
    x: 3.15
    y: -1.15
    scale: 1
    wobble: 0.45
    fog_color: "#4ab8ff"
    fog_density: 0.6
    time_offset: 23

  - name: backdrop
    playlist: photos
    depth: 6
    scale: 8
    wobble: 1
    inner_fade: -0.5
    outer_fade: 0.4
    fog_density: 0
    opacity: 0.22
    speed: 0.4

macros:                   # One knob moves several things, each between its own two values.
  1: {name: Burn, to: {/layer/front/glow: [0, 2], /layer/left/glow: [0, 2], /layer/right/glow: [0, 2], /master/bloom: [0, 0.5]}}
  2: {name: Dream, to: {/master/trails: [0, 0.7], /master/trail_zoom: [0, 0.5]}}
