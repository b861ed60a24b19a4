name: Tab
actions:
	jump: {}    # error: tab
