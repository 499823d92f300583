"""The commands' JSON may gain keys, but keeps all that a frozen sample has."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from upstairs.cli.group import upstairs

SAMPLES = {
    "comparison-1.json": "simulate hotel --against-rules armed --games 40 --bot runner",
    "tournament-1.json": "match runner random --games 4",
}


def without_new_keys(data, sample):
    if isinstance(sample, dict):
        return {key: without_new_keys(data[key], part) for key, part in sample.items()}
    if isinstance(sample, list):
        return [without_new_keys(*pair) for pair in zip(data, sample, strict=True)]
    return data


@pytest.mark.parametrize(("name", "command"), SAMPLES.items())
def test_the_same_command_still_gives_the_sample(name, command):
    sample = json.loads((Path(__file__).parents[1] / "formats" / name).read_bytes())
    result = CliRunner().invoke(upstairs, f"{command} --seed 1 --jobs 1 --json")
    assert without_new_keys(json.loads(result.stdout), sample) == sample
