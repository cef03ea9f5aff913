"""annotator worker"""

import click

from annotator.formats.options import InputOptions
from annotator.options import Options
from workers.cli.settings import with_settings
from workers.settings import KafkaSettings, WorkerSettings


@click.command("worker")
@with_settings("settings", WorkerSettings)
@with_settings("options", Options)
@with_settings("reading", InputOptions)
@with_settings("kafka", KafkaSettings)
def command(kafka: KafkaSettings, settings: WorkerSettings, options: Options, reading: InputOptions) -> None:
    """Annotate documents and resolve drafts on Kafka.

    Start as many as you like. Annotators share the partitions; one resolver is active and the others stand by.
    """
    from workers.agents.worker import run_worker

    run_worker(kafka, settings, options, reading)
