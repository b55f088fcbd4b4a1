"""The plugin's entry point: how it is loaded, whom it leaves alone, and `atari_settings`."""

import pytest

USES_THE_FIXTURE = "def test_it(atari): assert atari.seed == 5"


@pytest.mark.parametrize(
    "own",
    [
        ["harness", "atari", "pyatari"],
        ["harness/__init__", "harness/plugin", "atari/__init__", "atari/screen"],
    ],
)
def test_a_project_with_modules_of_our_names_runs_as_usual(pytester, own):
    pytester.makepyfile(**dict.fromkeys(own, "class Screen: pass"))
    modules = [name.removesuffix("/__init__").replace("/", ".") for name in own]
    pytester.makepyfile(
        test_it=f"""
        import importlib, pytest
        screens = [importlib.import_module(name).Screen() for name in {modules}]
        def test_passes(): pass
        def test_lists(): assert [1, 2] == [1, 3]
        @pytest.mark.parametrize("screen", screens)
        def test_objects(screen): assert 1 == screen
        def test_asks(atari): pass
        def test_asks_for_golden(golden_screen): pass
        """
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1 + len(own), errors=2)
    in_the_way = f"needs pyatari's package 'atari', but {pytester.path}/atari* is in the way*"
    result.stdout.fnmatch_lines(
        [
            f"the atari fixture {in_the_way}",
            f"the golden_screen fixture {in_the_way}",
            "E*At index 1 diff: 2 != 3",
        ]
    )
    assert result.stdout.str().count("\nE   assert 1 == <") == len(own)


def test_our_screens_can_be_compared_beside_a_projects_own_harness(pytester):
    pytester.makepyfile(
        harness="raise SystemExit('nobody asked for this module')",
        test_it="""
        from atari import Screen
        def test_screens(): assert "A" in Screen()
        def test_asks(atari): pass
        """,
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(failed=1, errors=1)
    result.stdout.fnmatch_lines(["*'harness', but */harness.py has*", "E*assert 'A' in *"])

    covered = pytester.runpytest_subprocess("--atari-cov")
    assert covered.ret == pytest.ExitCode.USAGE_ERROR
    covered.stderr.fnmatch_lines(["*--atari-cov needs*/harness.py has that name*"])


def test_a_projects_own_pyatari_is_not_in_the_fixtures_way(pytester):
    pytester.makepyfile(pyatari="", test_it="def test_it(atari): assert atari.eval('2+3') == 5")
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_the_plugin_can_be_switched_off(pytester):
    pytester.makepyfile(USES_THE_FIXTURE)
    pytester.runpytest("-p", "no:pyatari").stdout.fnmatch_lines(["*fixture 'atari' not found"])


@pytest.mark.parametrize(
    ("autoload", "options", "conftest"),
    [
        (False, ["-p", "harness.plugin"], ""),
        (False, ["-p", "pyatari"], ""),
        (False, ["-p", "pytest_pyatari"], ""),
        (False, [], "pytest_plugins = ['harness.plugin']"),
        (True, [], "pytest_plugins = ['harness.plugin']"),
        (True, ["-p", "no:pyatari", "-p", "harness.plugin"], ""),
    ],
)
def test_the_plugin_can_be_loaded_by_name(pytester, monkeypatch, autoload, options, conftest):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "" if autoload else "1")
    pytester.makeconftest(conftest)
    pytester.makepyfile(USES_THE_FIXTURE)
    pytester.runpytest(*options, "--atari-seed=5").assert_outcomes(passed=1)


def test_a_conftest_overrides_the_options_and_a_marker_the_conftest(pytester):
    pytester.makeconftest(
        """
        import pytest
        @pytest.fixture(scope="session")
        def atari_settings(atari_settings):
            return {**atari_settings, "pal": True, "limit": 50}
        """
    )
    pytester.makepyfile(
        """
        import pytest
        def test_conftest(atari):
            assert (atari.seed, atari.pal, atari.limit) == (5, True, 50)
        @pytest.mark.atari(limit=9)
        def test_marker(atari):
            assert (atari.seed, atari.pal, atari.limit) == (5, True, 9)
        class TestOneMoreLayer:
            @pytest.fixture
            def atari_settings(self, atari_settings):
                return {**atari_settings, "seed": 6, "os_rom": "my.rom"}
            def test_it(self, atari, pytestconfig):
                assert (atari.seed, atari.pal, atari.limit) == (6, True, 50)
                assert atari.engine.setup.os_rom == pytestconfig.rootpath / "my.rom"
        class TestKeysLeftOut:
            @pytest.fixture
            def atari_settings(self):
                return {"limit": 7}
            def test_it(self, atari):
                assert (atari.seed, atari.pal, atari.limit) == (5, False, 7)
        """
    )
    pytester.runpytest("--atari-seed=5", "--atari-ntsc").assert_outcomes(passed=4)


def test_a_random_seed_is_a_number_in_the_settings_and_new_in_each_test(pytester):
    pytester.makepyfile(
        """
        import pytest
        from harness import Atari
        seeds = set()
        @pytest.mark.parametrize("n", range(4))
        def test_random(atari, n): seeds.add(atari.seed)
        def test_they_differed(): assert len(seeds) > 1
        def test_own_session(atari_settings): assert isinstance(Atari(**atari_settings).seed, int)
        """
    )
    pytester.runpytest("--atari-seed=random").assert_outcomes(passed=6)


def test_wrong_settings_are_blamed_on_the_fixture(pytester):
    pytester.makepyfile(
        """
        import pytest
        @pytest.mark.parametrize("atari_settings", [None, {"sead": 1}, {"machine": "st"}])
        def test_it(atari): pass
        """
    )
    result = pytester.runpytest()
    result.assert_outcomes(errors=3)
    not_a_dict = "atari_settings: it must give a dict with only the keys seed, *"
    result.stdout.fnmatch_lines([not_a_dict, not_a_dict, "atari_settings: *machine must be*'st'"])
