from surefoot.cli import conversations, serve, settings
from surefoot.cli.options import group

app = group("An agent harness that finishes the job, whatever the model does.")
for commands in (conversations, serve, settings):
    app.add_typer(commands.app)
