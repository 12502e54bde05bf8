// Package machine is what the operating system says of this process: the time it has used, and the descriptors it may open.
package machine
