"""What a command does to a game, a task, a draft or a referee's case. Nothing here knows a widget or HTML."""
