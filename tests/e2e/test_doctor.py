import re

from rigs import free_port, run


def venue_with(folder, port):
    venue = folder / "club.yaml"
    venue.write_text(f"version: 1\nosc: {{port: {port}}}\nmidi: {{ignore: [drums]}}\n")
    return venue


def test_it_reports_the_machine_and_gives_cures(desktop, plug_in, tmp_path):
    desktop.plug()
    plug_in("Drums")
    result = run("doctor", "--venue", venue_with(tmp_path, free_port()),
                 env={**desktop.environment, "LIBGL_ALWAYS_SOFTWARE": "1"})
    print(result.stdout)
    assert result.returncode == 0
    for line in (r"Desktop +X.*Openbox", r"2  DUMMY1  640x480  \d+\.\d+ Hz", r"GPU +llvmpipe.*\n +! this is software",
                 r"Output +fullscreen on DUMMY1", r"Pacing +\d+\.\d frames a second", r"JACK: Drums.*leaves it alone",
                 r"Audio +Jack: system", r"for OSC is free",
                 r"Clips +the (processor|graphics card \(.*\)) decodes them"):
        assert re.search(line, result.stdout)


def test_it_does_not_cover_a_running_show(desktop, play, red_set, tmp_path):
    player = play(red_set)
    report = run("doctor", "--venue", venue_with(tmp_path, player.port), env=desktop.environment).stdout
    assert "tried in a window" in report
    assert re.search(r"for OSC is in use\n +! .*--osc PORT", report)


def test_without_a_display_it_still_reports_the_rest():
    result = run("doctor")
    assert result.returncode == 1
    assert "needs a desktop" in result.stdout and "Ports" in result.stdout
