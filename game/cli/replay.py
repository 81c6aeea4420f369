"""`huntfield replay`: a saved game in the viewer, as a log, as events, a picture or a report."""

import re
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.cli import console, output_files
from game.content.io.files import read_text
from game.host.campaign import file_format
from game.host.campaign.session import CampaignSession
from game.host.report.document import check_report_name, write_report
from game.host.saves.files import read_save
from game.host.setups import map_art
from game.model.errors import BadInputError
from game.model.events import Scored
from game.records.encounter_report import encounter_report
from game.records.log_text import LogTone
from game.records.replay import moments, table_after
from game.records.save_format import Save
from game.records.text_format import signed
from game.rules.queries.standings import goal_of


def run(arguments: Namespace) -> int:
    if _is_campaign(arguments.save):
        _report_on_campaign(arguments)
        return 0
    save = read_save(arguments.save)
    if arguments.report:
        if arguments.png and arguments.png.resolve() == arguments.report.resolve():
            raise BadInputError(arguments.report, "is given to both --report and --png")
        _write_report(save, arguments.report)
    if arguments.png:
        _draw_final_table(save, arguments.png)
    if arguments.json:
        for event in save.events:
            console.print_json(event)
    elif arguments.text:
        for line in _log(save):
            console.print_line(line)
    elif not arguments.png and not arguments.report:
        # Only now, since pygame is slow to import.
        from game.ui import window

        window.run(replay=save)
    return 0


def _is_campaign(path: Path) -> bool:
    return re.search(rf'"format"\s*:\s*"{file_format.FORMAT}"', read_text(path)) is not None


def _report_on_campaign(arguments: Namespace) -> None:
    if arguments.png or arguments.json or arguments.text or not arguments.report:
        cause = "is a campaign, which takes only --report; or name the save of one of its hunts"
        raise BadInputError(arguments.save, cause)
    _write_report(CampaignSession.load(arguments.save), arguments.report)


def _write_report(subject: Save | CampaignSession, path: Path) -> None:
    # Only now, since pygame is slow to import.
    from game.ui.report.contents import campaign_report, game_report

    output_files.check_file(path, "--report")
    check_report_name(path)
    blocks = game_report(subject) if isinstance(subject, Save) else campaign_report(subject)
    write_report(list(blocks), path, partial(output_files.write, flag="--report"))


def _draw_final_table(save: Save, path: Path) -> None:
    # Only now, since pygame is slow to import.
    from game.render.proof import png_bytes
    from game.render.table.still_images import table_picture

    output_files.check_file(path, "--png")
    table, art = table_after(save.setup, save.events), map_art(save.setup.map)
    output_files.write(png_bytes(table_picture(table, art)), path, "--png")


def _log(save: Save) -> Iterator[str]:
    setup, over = save.setup, False
    yield f"{setup.scenario.name} on {setup.map.name}, seed {setup.seed}"
    for moment in moments(setup, save.events):
        if line := moment.line:
            yield from ("", line.text) if line.tone is LogTone.HEADING else (f"  {line.text}",)
        if isinstance(moment.event, Scored):
            for item in moment.event.items:
                yield f"    {item.reason} ({item.count}): {signed(item.ru)}"
        over = moment.after.outcome is not None
    if not over:
        yield from ("", "The game was saved here, unfinished.")
    if goal_of(setup.scenario).has_encounter_report:
        yield from ("", "Encounter report")
        for phase in encounter_report(setup, save.events):
            yield from ("", phase.title, *(f"  {entry.text}" for entry in phase.entries))
