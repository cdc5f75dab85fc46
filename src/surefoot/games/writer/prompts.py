from surefoot.kernel.prompts import Prompts

prompt = Prompts("surefoot.games.writer")
