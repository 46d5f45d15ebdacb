# Lesson 2: the dark void, with a playlist and a second layer for light.
version: 1

master:
  background: "#0a0a1a"

playlists:
  # A folder, a glob or a file each. `hold` is the time from one picture to the next, fade included.
  views: {items: [pictures/landscapes], hold: 10s, fade: 3s}
  space: {items: ["pictures/nebulae/*.jpg"], order: shuffle, hold: 20s, fade: 8s}

layers:
  - name: window
    playlist: views
    scale: 0.8
    size: 0.76
    radius: 0.4
    wobble: 0.5
    fog_color: "#0a0a1a"   # The same as the background, so the picture dissolves into it.

  - name: glow
    playlist: space
    depth: 1               # Twice as far away, so half as large, and half as moved by the camera.
    scale: 2.3
    size: 0.8
    radius: 0.7
    wobble: 1.1
    inner_fade: -0.5       # A very wide fade leaves no edge, only a cloud.
    outer_fade: 0.3
    fog_density: 0
    opacity: 0.5
    blend: screen          # Adds light and never darkens.
    speed: 0.4
    time_offset: 20        # Its noise is not the window's.

# A modulator is added on top of the value above, so a knob on the same parameter still works.
modulators:
  breathe: {shape: sine, to: /layer/window/size, depth: 0.03, period: 4 bars}
