error.exports_busy: "The site is sending as many exports as it can. Try again in a few seconds."
error.too_many_exports: "You have {{.Most}} exports on their way, which is the most. Try again when one has arrived."
error.old_boards_busy: "Many scoreboards of past contests have been asked for, and this one is not ready. Try again in a minute."
