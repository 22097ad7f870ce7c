import io
import zipfile
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from pyvbaanalysis import ConditionalCompilationEnvironment, analyze_office_file

from crossfoot_addin import cli
from crossfoot_addin.setup import xlam
from crossfoot_addin.verbs import Verb
from tests.ribbon import built_addin, buttons


@pytest.fixture
def addin(tmp_path):
    path = tmp_path / "Crossfoot.xlam"
    path.write_bytes(built_addin())
    return path


def test_every_verb_has_one_button_with_an_icon_a_tooltip_and_a_key():
    found = buttons().values()
    assert sorted(button.get("tag") for button in found) == sorted(Verb)
    for attribute in ("id", "imageMso", "supertip", "keytip"):
        assert len({button.attrib[attribute] for button in found}) == len(Verb)


def test_the_package_links_to_its_ribbon_and_names_no_other_author():
    with zipfile.ZipFile(io.BytesIO(built_addin())) as package:
        links = ElementTree.fromstring(package.read("_rels/.rels"))
        properties = ElementTree.fromstring(package.read("docProps/core.xml"))
    assert xlam.RIBBON_PART in [link.get("Target") for link in links]
    assert properties.findtext("{*}creator") == "Crossfoot"
    assert properties.findtext("{*}lastModifiedBy") == "Crossfoot"


@pytest.mark.parametrize("mac", [0, 1])
def test_static_analysis_finds_nothing_in_the_vba(addin, mac):
    system = ConditionalCompilationEnvironment({"Mac": mac, "Win32": 1 - mac, "Win64": 1 - mac})
    findings = analyze_office_file(addin, conditional_compilation=system)[xlam.LAUNCHER]
    # The analyser knows only Excel for Windows.
    assert [one for one in findings if not (mac and "'AppleScriptTask'" in one.message)] == []


def test_only_an_add_in_built_from_these_sources_is_current(addin, monkeypatch):
    assert xlam.is_current(addin)
    assert not xlam.is_current(addin.with_name("missing.xlam"))
    monkeypatch.setattr(xlam, "_launcher_source", lambda: "Option Explicit\r\n' Newer\r\n")
    assert not xlam.is_current(addin)
    addin.write_text("damaged")
    assert not xlam.is_current(addin)


def test_the_build_command_writes_an_add_in(tmp_path):
    path = tmp_path / "Crossfoot.xlam"
    assert CliRunner().invoke(cli.main, ["build", str(path)]).exit_code == 0
    assert xlam.is_current(path)


def test_the_build_command_does_not_overwrite_a_workbook(tmp_path):
    workbook = tmp_path / "Accounts.xlsx"
    workbook.write_text("mine")
    assert CliRunner().invoke(cli.main, ["build", str(workbook)]).exit_code == 2
    assert workbook.read_text() == "mine"
