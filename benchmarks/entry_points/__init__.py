"""The parts of `./dev bench interfaces`: the same jobs, started by RPC, a button, the chat and a cron."""
