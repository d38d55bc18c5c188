package term

import "os"

// Windows has no job control.

func stopJob() {}

func notifyContinue(chan<- os.Signal) {}
