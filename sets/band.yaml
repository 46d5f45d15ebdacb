# Lesson 9: a band's set list. Each song is a scene. V or a foot switch steps on, and Shift+V steps back.
# Nothing changes by itself, except that a song's title gives way to the song.
version: 1

playlists:
  places: {items: [pictures/landscapes]}
  space: {items: [pictures/nebulae]}
  stones: {items: [pictures/textures]}

# Ready-made looks, each under the name of its song and with that song's pictures.
looks:
  doors: {file: hero, playlist: places}
  first-light: {file: lake, playlist: places}
  deep-water: {file: cavern, playlist: space}
  landslide: {file: shatter, playlist: stones}
  good-night: {file: lanterns, playlist: space}

layers:
  - {name: title, text: "The Band", shape: none, overlay: true, scale: 0.14, y: -0.72, font: DejaVu Serif Bold}

# The order here is the set list. A scene with a look's name stands in place of that look's own.
scenes:
  doors:
    fade: 3s
    values: {/master/look: doors, /layer/title/text: "The Band", /layer/title/opacity: 1}
  first-light:
    fade: 4s
    transition: lights-first
    after: 8s               # Then the scene called by `then` follows.
    then: first-light-on
    values: {/master/look: first-light, /tempo/bpm: 84, /layer/title/text: First light, /layer/title/opacity: 1}
  first-light-on: {fade: 2s, values: {/layer/title/opacity: 0}}
  deep-water:
    fade: 2s
    transition: portal
    after: 8s
    then: deep-water-on
    values: {/master/look: deep-water, /tempo/bpm: 112, /layer/title/text: Deep water, /layer/title/opacity: 1}
  deep-water-on: {fade: 2s, values: {/layer/title/opacity: 0}}
  landslide:                # No title: it starts on the drummer's count.
    fade: 0s
    values: {/master/look: landslide, /tempo/bpm: 140, /layer/title/opacity: 0}
  good-night:
    fade: 6s
    values: {/master/look: good-night, /tempo/bpm: 70, /layer/title/text: Thank you, /layer/title/opacity: 1}

# Most foot switches send the sustain pedal's controller. Add a second one for /scene/back.
bindings:
  - {cc: 64, to: /scene/forward}
