BOX OF FORTUNE ACCOUNT 1 20038d5c
{"keys":[],"password":"$argon2id$v=19$m=19456,t=2,p=1$l+kz2M9bGwM+XO5SPNBVmA$FTyQLLd5FMXIuHM9p6xIGTDUz8KMN3lWnTJmof7Wpr8","sysop":false,"banned":false,"since":"2027-01-04","banned_until":null,"unproved":[],"unix":[]}
