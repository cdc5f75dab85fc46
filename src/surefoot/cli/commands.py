from surefoot.cli import conversations, doctor, games, serve, settings, workflows
from surefoot.cli.options import group

app = group("An agent harness that finishes the job, whatever the model does.")
for commands in (conversations, serve, settings, workflows, games, doctor):
    app.add_typer(commands.app)
