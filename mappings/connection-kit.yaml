# Max for Live's Connection Kit. Its devices send to port 2346 unless you change it:
# portalvj play --mapping connection-kit --osc 2346 --lan
# In each device, change Host from 127.0.0.1 to the address of the machine that portalvj runs on.
version: 1
bindings:
  # OSC Send gives 0 to 1. Type one of these addresses into a row, and map the row to anything in Live.
  - {osc: /level, to: /master/level}
  - {osc: /fly, to: /camera/fly}
  - {osc: /trails, to: /master/trails}
  - {osc: /hue, to: /master/hue}
  - {osc: /size, to: /selected/size, smooth: 40ms}
  - {osc: /wobble, to: /selected/wobble, smooth: 40ms}
  - {osc: /fog, to: /selected/fog_density, smooth: 40ms}
  - {osc: [/opacity1, /opacity2, /opacity3, /opacity4], to: "/slot/#/opacity", smooth: 40ms}

  # OSC MIDI Send: each note of the first voice brings the next picture and fires the first modulator.
  - {osc: /Velocity1, from: [0, 127], to: /selected/next}
  - {osc: /Velocity1, from: [0, 127], to: /mod/1/fire}
