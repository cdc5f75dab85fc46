from surefoot.cli import conversations, games, serve, settings, workflows
from surefoot.cli.options import group

app = group("An agent harness that finishes the job, whatever the model does.")
for commands in (conversations, serve, settings, workflows, games):
    app.add_typer(commands.app)
