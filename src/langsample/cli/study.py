"""`langsample study scores` and `groups`."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from langsample.api.extras import needing
from langsample.cli import options
from langsample.cli import research_options as research
from langsample.cli.output import destination, refuse_to_replace
from langsample.cli.running import say
from langsample.report.page import PageFormat
from langsample.report.sheets import write_csv, write_xlsx
from langsample.transcript import InputError

if TYPE_CHECKING:
    from langsample.api.study_sheet import Needs, StudySheet
    from langsample.research.study.groups import GroupStudy
    from langsample.research.study.plan import Study
    from langsample.research.study.scores import ScoreStudy

commands = typer.Typer(help="What do the measures predict?", no_args_is_help=True)

Sheet = Annotated[
    Path,
    typer.Argument(help="A .csv or .xlsx with file, age, and child, group, scores or covariates."),
]
Features = Annotated[
    list[str] | None,
    typer.Option(help="baseline, transcript, salt-1 to salt-5, clinical. By default, all."),
]
Codes = Annotated[
    list[str] | None,
    typer.Option(
        help="default, hand, shipped, a model's folder, 5-fold or lto. Repeat it to compare."
    ),
]
Columns = Annotated[
    list[str] | None, typer.Option(help="Columns of the sheet to add to every set.")
]
Percentiles = Annotated[
    bool, typer.Option("--percentiles", help="Rank features within each year of age.")
]
Table = Annotated[Path | None, typer.Option(help="Also write the features to this .csv or .xlsx.")]


def _names(given: Sequence[str] | None) -> list[str]:
    return list(dict.fromkeys(name for text in given or () for name in research.listed(text)))


def _source(name: str) -> str | int:
    folds = re.fullmatch(r"(\d+)-?folds?|(lto)", name.lower())
    return research.fold_count(folds[1] or folds[2]) if folds else name


@dataclass(frozen=True)
class _Request:
    sheet: Path
    features: Sequence[str] | None
    codes: Sequence[str] | None
    percentiles: bool
    table: Path | None
    format: PageFormat | None
    out: Path | None
    force: bool
    jobs: int
    seed: int
    settings: Path | None

    def run(
        self,
        sheet: "StudySheet",
        needs: "Needs",
        covariates: Sequence[str],
        work: Callable[["Study"], "GroupStudy | ScoreStudy"],
    ) -> None:
        from langsample.api.study_codes import DEFAULT, profiles
        from langsample.research.study.features import SETS
        from langsample.research.study.plan import Study

        format = research.page_format(self.format, self.out, PageFormat.TEXT)
        sets = [name.lower() for name in _names(self.features)] or list(SETS)
        if unknown := set(sets) - SETS.keys():
            raise InputError("", f"'{min(unknown)}' is no feature set.", f"Use {', '.join(SETS)}.")
        settings = options.settings_from(self.settings)
        sources = {name: _source(name) for name in _names(self.codes) or [DEFAULT]}
        cases, transcripts = sheet.read(needs)
        for problem in sheet.problems:
            say(problem)
        if not cases:
            raise InputError(str(self.sheet), "No row of this sheet can be used.")
        for path in (self.out, self.table):
            refuse_to_replace(path, [self.sheet, self.settings, *sheet.paths], force=self.force)
        research.show_progress()
        coded = {
            n: profiles(s, transcripts, settings, self.seed, self.jobs) for n, s in sources.items()
        }
        study = Study(cases, coded, sets, covariates, self.percentiles, self.seed, self.jobs)
        if self.table:
            with destination(self.table) as stream:
                if self.table.suffix.lower() == ".xlsx":
                    write_xlsx(study.table(), stream)
                else:
                    write_csv(study.table(), stream, for_excel=True)
        result = work(study)
        if format is PageFormat.JSON:
            for note in (*study.left_out(), *result.notes):
                say(note)
            research.write_text(
                json.dumps(result.records(), ensure_ascii=False, indent=1) + "\n", self.out
            )
        else:
            research.write_page(
                result.page(list(map(str, sheet.problems)) * (format is PageFormat.HTML)),
                format,
                self.out,
            )
        if sheet.rows_lost:
            raise typer.Exit(1)


@commands.command()
def scores(
    sheet: Sheet,
    scores: Annotated[
        list[str] | None,
        typer.Option(
            "--scores", "--score", help="Columns to predict. By default, all with numbers."
        ),
    ] = None,
    features: Features = None,
    covariates: Columns = None,
    codes: Codes = None,
    percentiles: Percentiles = False,
    table: Table = None,
    format: research.Format = None,
    out: options.Out = None,
    force: options.Force = False,
    jobs: research.Jobs = 0,
    seed: research.Seed = 1,
    speaker: options.Speaker = None,
    settings: options.SettingsFile = None,
) -> None:
    """Predict test scores from the samples, leaving out one child at a time."""
    with needing("research"):
        from langsample.api.study_sheet import Needs, StudySheet, column_name
        from langsample.research.study.scores import study_scores

        rows, added = StudySheet(sheet, speaker), list(map(column_name, _names(covariates)))
        wanted = list(map(column_name, _names(scores))) or [
            c for c in rows.numeric_columns() if c not in added
        ]
        if not wanted:
            raise InputError(str(sheet), "This sheet has no column of scores.")
        if leak := set(wanted) & {*added, *map(column_name, ("age", "viq"))}:
            raise InputError("", f"{min(leak)} is a feature, so it cannot also be predicted.")
        request = _Request(
            sheet, features, codes, percentiles, table, format, out, force, jobs, seed, settings
        )
        request.run(rows, Needs(added, wanted), added, lambda study: study_scores(study, wanted))


@commands.command()
def groups(
    sheet: Sheet,
    features: Features = None,
    covariates: Columns = None,
    codes: Codes = None,
    percentiles: Percentiles = False,
    pool: Annotated[
        list[str] | None, typer.Option(metavar="NAME=A+B", help="Take groups as one. Repeat it.")
    ] = None,
    match: Annotated[
        list[str] | None,
        typer.Option(help="Leave children out until the groups are alike in these."),
    ] = None,
    table: Table = None,
    format: research.Format = None,
    out: options.Out = None,
    force: options.Force = False,
    jobs: research.Jobs = 0,
    seed: research.Seed = 1,
    speaker: options.Speaker = None,
    settings: options.SettingsFile = None,
) -> None:
    """Tell each pair of groups apart from the samples, leaving out a pair of children at a time."""
    pools = {
        name: research.listed(v.replace("+", ","))
        for name, v in research.named_values(pool).items()
    }
    with needing("research"):
        from langsample.api.study_sheet import Needs, StudySheet, column_name
        from langsample.research.study.groups import study_groups

        added, alike = (list(map(column_name, _names(given))) for given in (covariates, match))
        if "group" in added:
            raise InputError("", "group is what is predicted, so it cannot be a covariate.")
        needs = Needs([*added, *alike], grouped=True, pools=pools)
        request = _Request(
            sheet, features, codes, percentiles, table, format, out, force, jobs, seed, settings
        )
        request.run(
            StudySheet(sheet, speaker), needs, added, lambda study: study_groups(study, alike)
        )
