# Lesson 5: a word as the window, and a name on top. Send your own while it plays:
#   oscsend localhost 8000 /layer/word/mask_text s "HELLO"
#   oscsend localhost 8000 /layer/name/text s "Tonight only"
version: 1

master: {bloom: 0.4, rays: 0.25}

playlists:
  views: {items: ["pictures/landscapes/du*", pictures/nebulae/ember.jpg], hold: 4 bars, fade: 1 bar}

layers:
  - name: wall
    image: pictures/textures/ice.jpg
    shape: none             # No window: the picture as it is.
    depth: 1
    scale: 2.6
    aspect: 2
    brightness: 0.25
    drift: 0.6

  - name: word
    playlist: views
    shape: mask
    mask: {text: PORTAL}    # Or a logo: `mask: logo.svg`.
    size: 0.88
    wobble: 0.025           # Letters are thin, so tears and fades must be small.
    noise_scale: 2
    inner_fade: 0
    outer_fade: 0
    fog_density: 0
    clean_edge: true
    drift: 0.5
    glow: 0.8
    glow_auto: 1
    glow_width: 0.005
    shadow: 0.8

  - name: name
    text: live visuals
    shape: none
    overlay: true           # On top and untouched, whatever flies behind it.
    scale: 0.11
    y: -0.72

modulators:
  pulse: {shape: envelope, to: /layer/word/glow, depth: 0.6, period: 1 beat, attack: 30ms, release: 400ms}
