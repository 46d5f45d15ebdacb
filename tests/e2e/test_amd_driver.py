"""Mesa's real AMD driver, on a stand-in for the kernel's part (drm-shim). It compiles and checks every draw, but makes
no pixels. Debian has the package mesa-drm-shim from version 13 on, and scripts/try-on-debian installs it there."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from rigs import BUILD

ROOT = Path(__file__).resolve().parents[2]
SHIMS = list(Path("/usr/lib").glob("*/libamdgpu_noop_drm_shim.so"))


@pytest.mark.skipif(not SHIMS, reason="mesa-drm-shim is not installed")
def test_every_shipped_shader_compiles_and_draws_on_radeonsi():
    shaders = sorted(ROOT.glob("shaders/*/*.fs"))
    environment = {**os.environ, "LD_PRELOAD": str(SHIMS[0]), "RADEON_NOOP": "1", "MESA_SHADER_CACHE_DISABLE": "true",
                   "MESA_DEBUG": "1"}
    result = subprocess.run([BUILD / "portalvj-bench", ROOT / "sets/tunnel.yaml", "--size", "64x36", "--frames", "2",
                             "--shaders", *shaders], env=environment, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    frame, *timed = map(json.loads, result.stdout.splitlines())
    assert "radeonsi" in frame["renderer"]
    assert len(timed) == len(shaders) > 30
    assert "User error" not in result.stderr
