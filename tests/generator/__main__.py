from pathlib import Path

import click

from tests.generator import save_samples


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", default=150, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The first report's seed.")
def main(folder, count, seed):
    """Write invented reports into FOLDER, each as NAME.pdf with its answer in NAME.json."""
    save_samples(folder, range(seed, seed + count))


main()
