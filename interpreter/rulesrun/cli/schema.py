"""`rulesrun schema`."""

import json

from rulesrun.cli.common import Output, write_output
from rulesrun.diagnostics import UsageError
from rulesrun.reader.schema import json_schema


def schema_text() -> str:
    return json.dumps(json_schema(), indent=2) + "\n"


def command(output: Output = None) -> None:
    """Print the JSON Schema of a ruleset, with which an editor completes keys and shows their help."""
    if output and output.suffix.lower() in (".yaml", ".yml") and output.exists():
        raise UsageError(f"will not write over '{output}': the schema goes in a .json file of its own")
    write_output(schema_text(), output)
