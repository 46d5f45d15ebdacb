# A night's show from one folder. Save this file while it plays, and the show follows.
# O switches the autopilot off and on, F1 to F8 and V recall looks, and R to L on the keyboard move the eight macros.
version: 1

playlists:
  pictures: {items: [pictures], subfolders: true, order: shuffle}

# The parts of the night. An act may also have a `title`, a `palette`, and `scenes` or an `energy` for the autopilot.
acts:
  pictures: {playlist: pictures}

# Each look is a scene, and shows the pictures of the act that plays. The first one opens the show. Delete any that you
# dislike. To change one, copy its file from the shipped sets/looks, and write `mine: {file: mine.yaml, playlist: act}`.
looks:
  cavern: act             # A flight through burning rings
  gallery: act            # Along a winding hall of pictures
  kaleidoscope: act
  lanterns: act           # A field of small portals
  neon: act               # A run through triangles of light
  lake: act               # A picture sets over water
  drop: act               # The hardest: stars that flare on every beat
  hero: act               # One still picture
  vortex: act             # An endless spiral
  mist: act               # Pictures drift by as clouds
  corridor: act           # Between a floor and a ceiling of tiles
  planet: act             # A globe and its moons
  panes: act              # Slanted panes that change in turn
  contours: act           # The height lines of a map
  wheel: act              # A ring of pictures round another
  warp: act               # Streaks of light race past
  beads: act              # A wall of lamps
  shatter: act            # Glass, struck on every beat
  starter: act            # Three plain portals. The autopilot leaves it out.
  rift: act               # Through a crack, towards daylight
  ridges: act             # Over mountains in fog
  paper: act              # Through torn sheets
  eclipse: act            # A black sun
  storm: act              # Lightning in clouds
  lasers: act             # Fans of beams in smoke
  collage: act            # Torn scraps tumble past
  helix: act              # Two strands of small portals
  ink: act                # Blots over a mirror
  name: act               # Through the words of the act's title
  logo: act               # Through the act's logo

# It follows the music once you press "Follow the music" in the panel, or add `tempo: {source: audio}` here.
# It changes look every 8 bars, moves macro 1, and holds colours from a picture for 96 bars unless a palette is chosen.
autopilot: {on: true, listen: true, bars: 8, macro: 1, harmony: 96}
