# Lesson 3: a tunnel. One layer with `invert` and `copies` is the whole of it.
version: 1

master: {background: "#05030a"}
camera: {x: 0.16, y: 0.04, parallax: 0.25}   # Off centre, so that the tunnel bends. Try the mouse.

playlists:
  walls: {items: [pictures/nebulae, pictures/textures], order: shuffle, hold: 12s, fade: 3s}

layers:
  - name: gate
    playlist: walls
    invert: true        # A hole in the picture, not a window on it.
    scale: 1.5
    size: 0.52
    radius: 0.45
    wobble: 0.3
    outer_edge: 0.14
    fog_density: 0.9
    fog_color: "#0a0410"
    copies: 7           # Seven of it,
    depth_ratio: 1.38   # each this many times as far away,
    time_step: 3        # further along in time,
    rotation_step: 6    # turned a little more,
    item_step: 1        # and showing the next picture.

  - name: moon          # The light at the end.
    image: pictures/moon.jpg
    shape: circle
    depth: 9
    scale: 1.1
    size: 1.15
    fog_color: "#1c2858"

bindings:
  # A knob, and the first fader of TouchOSC's Simple layout. `portalvj watch` prints these lines for your own controls.
  # They win over a controller's shipped layout.
  - {cc: 16, to: /layer/gate/wobble, range: [0, 0.8]}
  - {osc: /1/fader1, to: /layer/gate/size, range: [0.2, 0.9], smooth: 100ms}
