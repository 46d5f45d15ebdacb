# A night's show from one folder. Save this file while it plays, and the show follows.
# O switches the autopilot off and on, F1 to F8 and V recall looks, and R to L on the keyboard move the eight macros.
version: 1

playlists:
  # Items are files, folders or globs. The starter look shows them in order, and the others shuffled.
  photos: {items: [pictures], subfolders: true, hold: 9s, fade: 2.5s}
  shuffled: {items: [pictures], subfolders: true, order: shuffle}

# Each look is a scene, and shows the playlist that stands after it. The first one opens the show. Delete any that you
# dislike. To change one, copy its file from the shipped sets/looks, and write `mine: {file: mine.yaml, playlist: shuffled}`.
looks:
  cavern: shuffled        # A flight through burning rings
  gallery: shuffled       # Along a winding hall of pictures
  kaleidoscope: shuffled
  lanterns: shuffled      # A field of small portals
  neon: shuffled          # A run through triangles of light
  lake: shuffled          # A picture sets over water
  drop: shuffled          # The hardest: stars that flare on every beat
  hero: shuffled          # One still picture
  vortex: shuffled        # An endless spiral
  mist: shuffled          # Pictures drift by as clouds
  corridor: shuffled      # Between a floor and a ceiling of tiles
  planet: shuffled        # A globe and its moons
  panes: shuffled         # Slanted panes that change in turn
  contours: shuffled      # The height lines of a map
  wheel: shuffled         # A ring of pictures round another
  warp: shuffled          # Streaks of light race past
  beads: shuffled         # A wall of lamps
  shatter: shuffled       # Glass, struck on every beat
  starter: photos         # Three plain portals. The autopilot leaves it out.

# It follows the music once you press "Listen to the music" in the panel, or add `tempo: {source: audio}` here.
autopilot:
  on: true
  listen: true
  bars: 8                 # From one look to the next.
  macro: 1                # It turns Energy up and down too.
