# Lesson 7: windows of any shape, and titles that take turns. V steps through a star, a logo and a word.
# `title` is the smaller lesson before this one.
version: 1

master: {bloom: 0.35}

playlists:
  views: {items: [pictures/nebulae], hold: 4 bars, fade: 1 bar}
  # A playlist may hold words. With a `hold` they take turns; without one, /layer/acts/next steps on.
  acts: {items: [{text: "22:00  First act"}, {text: "23:30  Second act"}, {text: "01:00  Last act"}], hold: 2 bars, fade: 1 beat}

layers:
  - {name: wall, image: pictures/textures/amethyst.jpg, shape: none, depth: 1, scale: 2.6, aspect: 2, brightness: 0.18, drift: 0.6}

  - &window                 # Fine shapes need small tears and a hard edge.
    name: logo
    playlist: views
    shape: mask
    mask: pictures/mark.svg # Any still will do. Its opaque part is the window, or its white part if it is all opaque.
    aspect: 1
    y: 0.12
    scale: 0.8
    size: 0.9
    wobble: 0.03
    noise_scale: 2
    inner_fade: 0
    outer_fade: 0
    fog_density: 0
    clean_edge: true
    brightness_auto: 1
    glow: 0.8
    glow_auto: 1
    glow_width: 0.005
    shadow: 0.8
  - {<<: *window, name: star, visible: false, shape: star, sides: 7, star_waist: 0.6, size: 1}
  - {<<: *window, name: word, visible: false, mask: {text: "OPEN\nAIR"}, font: DejaVu Sans Bold, aspect: 1.6}

  # An overlay stays through every scene, and no effect or bloom touches it.
  - {name: acts, playlist: acts, shape: none, overlay: true, aspect: 12, scale: 0.09, y: -0.82}

# A whole scene shows the layers that it names, and hides the others.
scenes:
  logo: {whole: true, values: {/layer/wall/opacity: 1, /layer/logo/opacity: 1}}
  star: {whole: true, values: {/layer/wall/opacity: 1, /layer/star/opacity: 1}}
  word: {whole: true, values: {/layer/wall/opacity: 1, /layer/word/opacity: 1}}
