"""The Long Winter's rules (L1-L14): pure and headless, with commands in and events out.

`start.new_campaign` makes a `state.Campaign`, and `engine.advance` applies one of the `commands`
to it. `queries` answers what a screen asks. `hunt_setup` makes the `Setup` of an offered hunt, and
`hunt_report` reads the finished game back for the `FinishHunt` command.
"""
