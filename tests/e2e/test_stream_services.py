"""What streaming services ask of a stream, against servers on loopback."""

import signal
import subprocess
import time

import numpy
import pytest
from rigs import free_port, stop, wait_for
from rtmp_server import RtmpServer, make_certificate

KEY = "s3cr3t-key-0123"
SMALL = ("--window", "160x90")


@pytest.fixture
def authority(tmp_path, monkeypatch):
    file = make_certificate(tmp_path, "authority")
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    return file


def seconds_sent(server):
    return server.publishers and server.publishers[-1].frames and server.publishers[-1].frames[-1][0] or 0


def test_rtmps_has_a_constant_rate_and_even_key_frames_through_a_stall_and_says_goodbye(authority, play, red_set,
                                                                                        tmp_path):
    with RtmpServer([make_certificate(tmp_path, "good", "DNS:localhost", authority)]) as server:
        player = play(red_set, *SMALL, "--stream", f"rtmps://localhost:{server.port}/live/{KEY}")
        wait_for(lambda: seconds_sent(server) > 1.5, "the stream")
        player.process.send_signal(signal.SIGSTOP)
        time.sleep(1.6)
        player.process.send_signal(signal.SIGCONT)
        # A cut would get a key frame of its own.
        player.send("/master/blackout", 1)
        wait_for(lambda: seconds_sent(server) > 5.1, "the stream to go on")
        assert player.end(signal.SIGINT) == 0
        [publisher] = server.publishers
        wait_for(lambda: publisher.has_left, "the connection to close")

    assert publisher.commands[-2:] == ["FCUnpublish", "deleteStream"]
    key_frames = [seconds for seconds, is_key, _ in publisher.frames if is_key]
    assert len(key_frames) >= 6 and abs(numpy.diff(key_frames) - 1).max() < 0.002
    bits = [8 * sum(size for seconds, _, size in publisher.frames if start <= seconds < end)
            for start, end in zip(key_frames[1:5], key_frames[2:])]
    assert bits == pytest.approx([900_000] * 4, rel=0.1)
    assert KEY not in player.log()


@pytest.mark.parametrize("host, is_signed, reason", [("IP:127.0.0.1", False, "its certificate is not trusted"),
                                                     ("DNS:other.example", True, "for another host name")])
def test_nothing_is_sent_to_a_server_with_a_wrong_certificate(host, is_signed, reason, authority, play, red_set,
                                                              tmp_path):
    with RtmpServer([make_certificate(tmp_path, "bad", host, authority if is_signed else None)]) as server:
        player = play(red_set, *SMALL, "--stream", f"rtmps://127.0.0.1:{server.port}/live/{KEY}")
        player.wait_for_log(reason)
    assert not any(publisher.commands for publisher in server.publishers) and KEY not in player.log()


def test_the_second_connection_of_a_login_is_verified_too(authority, play, red_set, tmp_path):
    certificates = [make_certificate(tmp_path, "good", "IP:127.0.0.1", authority),
                    make_certificate(tmp_path, "bad", "IP:127.0.0.1")]
    with RtmpServer(certificates, {"connect": "[ code=403 need auth; authmod=adobe ]"}) as server:
        player = play(red_set, *SMALL, "--stream", f"rtmps://me:{KEY}@127.0.0.1:{server.port}/live/name")
        player.wait_for_log("its certificate is not trusted")
    assert [publisher.commands for publisher in server.publishers[:2]] == [["connect"], []]


def test_a_refusal_is_passed_on_without_the_key_and_tried_less_and_less_often(play, red_set):
    with RtmpServer(refuse={"publish": f"Unknown name '{KEY.upper()[:-2]}' for this account"}) as server:
        player = play(red_set, *SMALL, "--stream", f"rtmp://127.0.0.1:{server.port}/live/{KEY}")
        wait_for(lambda: len(server.publishers) >= 4, "four tries")
    assert (numpy.diff([publisher.time for publisher in server.publishers[:4]]) >= [0.25, 0.5, 1]).all()
    assert player.log().count("the server says: Unknown name ... for this account") == 1


def test_srt_undoes_escapes_and_names_a_wrong_passphrase_once(play, red_set, tmp_path):
    port = free_port()
    with (tmp_path / "heard").open("w") as heard:
        listener = subprocess.Popen(["ffmpeg", "-v", "verbose", "-nostdin", "-passphrase", "night&club+12@", "-i",
                                     f"srt://127.0.0.1:{port}?mode=listener", "-f", "null", "-"], stderr=heard)
    try:
        player = play(red_set, *SMALL, "--stream", f"srt://127.0.0.1:{port}?passphrase={KEY}")
        player.wait_for_log("no connection (incorrect passphrase)")
        assert player.end() == 0
        assert player.log().lower().count("passphrase") == 1 and KEY not in player.log()

        options = "streamid=%23!::r=gig%2Cm=publish&mode=caller&passphrase=night%26club%2B12%40"
        play(red_set, *SMALL, "--stream", f"srt://127.0.0.1:{port}?{options}").wait_for_log("stream: sending")
        wait_for(lambda: "[#!::r=gig,m=publish]" in (tmp_path / "heard").read_text(), "the streamid")
    finally:
        listener.kill()
        stop(listener)
