// Command empty is the baseline for the size of the engine.
package main

func main() {}
