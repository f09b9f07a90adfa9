BOX OF FORTUNE ACCOUNT 1 f1cf3579
{"keys":["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA5C5OhsG95szdcBj6osWCWZHXySeWjDxLRldRucnFKG"],"password":"$argon2id$v=19$m=19456,t=2,p=1$LDG8EyAIm1OYkTk4wrX+LQ$FdONXqatHgtHKcyZmuRz+p4GkhGWp64OuKFTk0xfRxQ","sysop":false,"banned":false,"since":"2027-01-02"}
