# The demo. Tap Space in time with the music, and press Enter on the one.
# F1 to F8 recall its scenes; until you press O, the autopilot plays them.
version: 1

autopilot:
  on: true
  listen: true
  bars: 8
  opening: word word cave kaleidoscope warp lake drop   # Two bars each, before it chooses for itself.

playlists:
  walls: {items: [pictures/nebulae, pictures/textures], order: shuffle, fade: 1 bar}
  space: {items: [pictures/nebulae], fade: 1 bar}
  views: {items: [pictures/landscapes], hold: 4 bars, fade: 1 bar}
  everything: {items: [pictures/landscapes, pictures/nebulae, pictures/textures], order: shuffle}

looks:
  word: {file: demo-looks/word.yaml}
  flight: {file: demo-looks/flight.yaml}
  lanterns: everything
  warp: everything
  kaleidoscope: walls
  lake: views
  drop: space
  planet: walls
  neon: walls
  gallery: views
  corridor: walls
  shatter: everything

# These four vary the look `flight`.
scenes:
  cave:
    energy: 0.6
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/shape: circle, /layer/gates/size: 0.62, /layer/gates/wobble: 0.3,
             /layer/gates/glow_auto: 1, /camera/fly: 0.5, /master/rays: 0.3, /master/trails: 0}
  embers:
    energy: 0.65
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/shape: circle, /layer/gates/size: 0.62, /layer/gates/wobble: 0.55,
             /layer/gates/glow_auto: 0, /layer/gates/glow_color: "#ff5a10", /camera/fly: 0.5, /master/rays: 0.5,
             /master/trails: 0}
  drift:
    energy: 0.35
    fade: 2 bars
    quantize: bar
    values: {/layer/gates/playlist: space, /layer/gates/shape: star, /layer/gates/sides: 7, /layer/gates/star_waist: 0.78,
             /layer/gates/size: 0.75, /layer/gates/wobble: 0.16, /layer/gates/glow_auto: 0,
             /layer/gates/glow_color: "#30a0ff", /camera/fly: 0.25, /master/rays: 0.4, /master/trails: 0}
  rush:
    energy: 0.8
    fade: 1 bar
    quantize: bar
    values: {/layer/gates/playlist: walls, /layer/gates/shape: polygon, /layer/gates/sides: 3, /layer/gates/size: 0.95,
             /layer/gates/wobble: 0.06, /layer/gates/glow_auto: 1, /camera/fly: 0.5, /master/rays: 0.3, /master/trails: 0.2}
