# Ableton Live, through AbletonOSC. Binding one of Live's addresses subscribes to it; Live counts from 0.
# Play with: portalvj play --mapping ableton --set /tempo/source=ableton
version: 1
bindings:
  # Launching a clip in one of the first track's first eight slots recalls the scene of that number.
  - {osc: /live/track/get/playing_slot_index, match: [0, 0], to: /scene/1/recall}
  - {osc: /live/track/get/playing_slot_index, match: [0, 1], to: /scene/2/recall}
  - {osc: /live/track/get/playing_slot_index, match: [0, 2], to: /scene/3/recall}
  - {osc: /live/track/get/playing_slot_index, match: [0, 3], to: /scene/4/recall}
  - {osc: /live/track/get/playing_slot_index, match: [0, 4], to: /scene/5/recall}
  - {osc: /live/track/get/playing_slot_index, match: [0, 5], to: /scene/6/recall}
  - {osc: /live/track/get/playing_slot_index, match: [0, 6], to: /scene/7/recall}
  - {osc: /live/track/get/playing_slot_index, match: [0, 7], to: /scene/8/recall}

  # The second track's meter tears the first layer's edge. It must be a track with audio output.
  - {osc: /live/track/get/output_meter_left, match: [1], to: /slot/1/wobble, range: [0.2, 0.9], smooth: 60ms}

  # A device's parameter is track, device, parameter, and comes in its own range: 0 to 127 for a rack's macro.
  # - {osc: /live/device/get/parameter/value, match: [1, 0, 1], from: [0, 127], to: /camera/fly}
