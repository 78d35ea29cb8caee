module fleplay-tools/jsguard

go 1.26.0

tool github.com/hack-pad/safejs/jsguard/cmd/jsguard

require (
	github.com/hack-pad/safejs v0.1.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)
